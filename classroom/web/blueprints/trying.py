"""A teacher trying a variant on the real play screen."""

from flask import Blueprint, Response, abort, current_app, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from itsdangerous import BadData, URLSafeSerializer

from classroom.game.codec import dump_variant
from classroom.game.variant import Variant
from classroom.services.play import protocol
from classroom.services.play.state import state_of
from classroom.services.play.trial import Trial
from classroom.web import access, lanes
from classroom.web.play import api as play_api
from classroom.web.play import page as play_page

blueprint = Blueprint("trying", __name__)


@blueprint.get("/try/<variant:variant>")
@access.teacher
@lanes.teachers
def screen(variant: Variant) -> ResponseReturnValue:
    return play_page.render(url_for(".state", variant=variant), is_trial=True)


@blueprint.get("/api/try/<variant:variant>")
@access.teacher
@lanes.teachers
def state(variant: Variant) -> ResponseReturnValue:
    return Response(status=204) if "version" in request.args else _reply(Trial.of(variant), variant)


@blueprint.post("/api/try/<variant:variant>")
@access.teacher
@lanes.teachers
def act(variant: Variant) -> ResponseReturnValue:
    body = play_api.body()
    with play_api.refusing():
        action = protocol.from_json(body).action
        try:
            trial = Trial.unpack(
                _signer(variant).loads(str(body.get("carry")).encode(errors="replace")), variant
            )
        except BadData:
            abort(400, _("“carry” must be sent back as it came."))
        trial, right = trial.after(action, current_app.config["ROLLER"])
    return _reply(trial, variant, right)


def _reply(trial: Trial, variant: Variant, right: bool | None = None) -> Response:
    return play_api.reply({**state_of([trial.place]), "carry": _signer(variant).dumps(trial.pack())}, right)


def _signer(variant: Variant) -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=dump_variant(variant))
