"""Checking a class list before its names are added. The draft travels in the form, and is never stored."""

from dataclasses import asdict, replace
from typing import Any

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from itsdangerous import BadData, URLSafeSerializer

from classroom.phrases import class_lists
from classroom.services.errors import Problem
from classroom.services.rosters.draft import Columns, Draft
from classroom.services.rosters.reading import Preview
from classroom.services.school import classes, students
from classroom.services.school.names import tidy
from classroom.web import access, fields, lanes
from classroom.web.access import current_teacher
from classroom.web.class_forms import GradeForm
from classroom.web.notices import notify

blueprint = Blueprint("rosters", __name__)
blueprint.add_app_template_filter(students.name_of)


@blueprint.post("/classes/new/list")
@access.teacher
@lanes.teachers
def for_new_class() -> ResponseReturnValue:
    class_name = tidy(request.form.get("name", ""))[: fields.MAX_LINE] or abort(400)
    preview, problem, form = _answered(), None, GradeForm()
    if not form.validate():
        abort(400)
    try:
        if _is_confirmed(preview):
            made = classes.create(
                current_teacher(), class_name, preview.names, grades=form.grades, with_practice=True
            )
            notify(class_lists.added(len(preview.names)))
            return redirect(url_for("classes.show", class_id=made.id))
    except Problem as refusal:
        problem = str(refusal)
    return _page(preview, problem=problem, class_name=class_name)


@blueprint.post("/classes/<id:class_id>/list")
@access.teacher
@lanes.teachers
def for_class(class_id: int) -> ResponseReturnValue:
    school_class = classes.of(current_teacher(), class_id)
    preview, problem = _answered(), None
    try:
        if _is_confirmed(preview):
            notify(_notice_counting_repeats(students.add(school_class, preview.names)))
            return redirect(url_for("classes.show", class_id=class_id))
    except Problem as refusal:
        problem = str(refusal)
    already = preview.already_among(map(students.name_of, school_class.students))
    return _page(preview, problem=problem, school_class=school_class, already=already)


@blueprint.app_template_filter()
def sealed_draft(preview: Preview) -> str:
    return _signer().dumps(asdict(replace(preview.draft, columns=preview.columns)))


def _page(preview: Preview, **context: Any) -> str:
    return render_template("rosters/preview.html", preview=preview, **context)


def _answered() -> Preview:
    """The preview that she was shown, with her ticks and choice of columns."""
    try:
        draft = Draft.from_dict(_signer().loads(request.form.get("draft", "")))
    except BadData:
        abort(400)
    overruled = Preview.of(draft).overruled_by(set(request.form.getlist("keep", type=int)))
    columns = draft.columns
    if "first" in request.form:
        first, last = request.form.get("first", type=int), request.form.get("last", type=int)
        offered = range(len(draft.headings))
        if first is None or first not in offered or (last is not None and last not in offered):
            abort(400)
        if (first, last) != (columns.first, columns.last):
            columns = Columns(first, None if last == first else last)
    return Preview.of(draft, columns.swapped() if request.form.get("do") == "swap" else columns, overruled)


def _is_confirmed(preview: Preview) -> bool:
    """Raises `Problem` rather than add nobody, or names that she has not seen."""
    if request.form.get("do") != "add":
        return False
    if preview.columns != preview.draft.columns:
        raise Problem(_("You chose other columns, so nothing was added yet. Check the names once more."))
    if not preview.names:
        raise Problem(_("Tick at least one name."))
    return True


def _notice_counting_repeats(added: students.Added) -> str:
    repeats = class_lists.repeats_counted(len(added.already_there)) if added.already_there else ""
    return f"{class_lists.added(len(added.new))} {repeats}".strip()


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt="roster")
