"""The administrator removes the account of a teacher who has left."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from classroom.services.school import colleagues
from classroom.web import access, lanes
from classroom.web.notices import notify

blueprint = Blueprint("colleagues", __name__)
blueprint.add_app_template_global(colleagues.may_remove)


@blueprint.route("/teachers/<id:teacher_id>/delete", methods=["GET", "POST"])
@access.admin
@lanes.teachers
def remove(teacher_id: int) -> ResponseReturnValue:
    leaver = colleagues.removable_by(access.current_teacher(), teacher_id)
    name = leaver.name
    if request.method != "POST":
        owned = colleagues.classes_owned_by(leaver)
        heirs = [(each, colleagues.heir_of(each, access.current_teacher())) for each in owned]
        return render_template("colleagues/remove.html", leaver=leaver, heirs=heirs)
    colleagues.remove(leaver, access.current_teacher())
    notify(_("%(name)s has been deleted.", name=name))
    return redirect(url_for("accounts.mine"))
