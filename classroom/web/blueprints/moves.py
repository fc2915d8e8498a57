"""A child who leaves the school, bringing back one who was moved, and merging two records of one child."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext

from classroom.services.errors import Problem
from classroom.services.evidence import measures
from classroom.services.evidence.scope import Scope
from classroom.services.school import classes, leavers, merging, moves, students
from classroom.store.names import by_name
from classroom.web import access, lanes
from classroom.web.access import current_teacher
from classroom.web.forms import fields
from classroom.web.notices import notify

blueprint = Blueprint("moves", __name__)
blueprint.add_app_template_global(moves.may_undo, "may_undo_move")
blueprint.add_app_template_global(moves.news_for, "moves_by_colleagues")
blueprint.add_app_template_global(leavers.has_left_school)


class MergeForm(fields.Form):
    into = fields.Menu(lazy_gettext("The record to keep"), default="")


@blueprint.post("/students/<id:student_id>/left")
@access.teacher
@lanes.teachers
def left(student_id: int) -> ResponseReturnValue:
    student = students.of(current_teacher(), student_id)
    class_id = student.class_id
    try:
        leavers.take_out(student, current_teacher())
        notify(_("%(name)s is off the class list. Their work is kept.", name=student.name))
    except Problem as problem:
        notify(str(problem))
    return redirect(url_for("classes.show", class_id=class_id))


@blueprint.post("/classes/<id:class_id>/former/<id:student_id>/return")
@access.teacher
@lanes.teachers
def undo(class_id: int, student_id: int) -> ResponseReturnValue:
    try:
        student = moves.undo(current_teacher(), class_id, student_id)
        notify(
            _(
                "%(name)s is back in this class. Check their card: their animal may be different.",
                name=student.name,
            )
        )
    except Problem as problem:
        notify(str(problem))
    return redirect(url_for("classes.show", class_id=class_id))


@blueprint.route("/students/<id:student_id>/merge", methods=["GET", "POST"])
@access.teacher
@lanes.teachers
def merge(student_id: int) -> ResponseReturnValue:
    """She picks the other record, is shown what will happen, and only then sends it."""
    teacher = current_teacher()
    student = students.of(teacher, student_id)
    taught = [*classes.taught_by(teacher), *classes.taught_by(teacher, archived=True)]
    others = {str(each.id): each for room in taught for each in by_name(room.students) if each is not student}
    form = MergeForm(request.form if request.method == "POST" else request.args)
    form.into.choices = fields.choices(
        {"": "–", **{key: f"{each.name} ({each.school_class.name})" for key, each in others.items()}}
    )
    kept = others.get(form.into.data or "")
    if kept and form.validate_on_submit():
        name = student.name
        merging.merge(student, kept)
        notify(_("The work of “%(gone)s” is now %(kept)s’s.", gone=name, kept=kept.name))
        return redirect(url_for("classes.show", class_id=kept.class_id))
    if kept is None and ("into" in request.values):
        fields.refuse(form.into, str(fields.PICK_ONE))
    figures = measures.results(Scope.of_student(student)).together
    return render_template(
        "moves/merge.html",
        student=student,
        kept=kept,
        form=form,
        figures=figures,
        have_met=kept and merging.were_in_one_match(student, kept),
    )
