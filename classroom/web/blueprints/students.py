"""One student's name, settings and class."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import lazy_gettext

from classroom.phrases.languages import LANGUAGES
from classroom.phrases.supports import SUPPORTS
from classroom.services.errors import Problem
from classroom.services.school import classes, students
from classroom.services.school.names import Name
from classroom.store.engine import writing
from classroom.store.models import Student
from classroom.web import access, lanes
from classroom.web.access import current_teacher
from classroom.web.forms import fields
from classroom.web.forms.edits import EditForm
from classroom.web.notices import notify

blueprint = Blueprint("students", __name__)


class StudentForm(EditForm):
    first = fields.line(lazy_gettext("First name"), missing=lazy_gettext("Type a first name."))
    last = fields.line(lazy_gettext("Last name (optional)"))
    language = fields.Menu(lazy_gettext("Language"), {"": lazy_gettext("As the class"), **LANGUAGES})
    supports = fields.AnyOf(
        lazy_gettext("Help on their tablet"), {key: name for key, (name, _about) in SUPPORTS.items()}
    )


class MoveForm(fields.Form):
    to = fields.Menu(lazy_gettext("Move to"))


@blueprint.route("/students/<id:student_id>", methods=["GET", "POST"])
@access.teacher
@lanes.teachers
def edit(student_id: int) -> ResponseReturnValue:
    student = students.of(current_teacher(), student_id)
    form = _student_form(student)
    if not (form.validate_on_submit() and _save(student, form)):
        return _page(student, form, _move_form(student, formdata=None))
    if "for_class" in request.form:
        notify(_("Saved. Everyone in the class now has this help."))
    else:
        notify(_("Saved for %(name)s.", name=student.name))
    return redirect(url_for("classes.show", class_id=student.class_id))


@blueprint.post("/students/<id:student_id>/move")
@access.teacher
@lanes.teachers
def move(student_id: int) -> ResponseReturnValue:
    student = students.of(current_teacher(), student_id)
    form = _move_form(student)
    if form.validate():
        try:
            students.move(student, classes.of(current_teacher(), int(form.data["to"])), current_teacher())
            notify(
                _(
                    "%(name)s is now in this class. Their card’s QR code still works, but print it again: "
                    "the class code is different, and their animal may be.",
                    name=student.name,
                )
            )
            return redirect(url_for("classes.show", class_id=student.class_id))
        except Problem as problem:
            fields.refuse(form.to, str(problem))
    return _page(student, _student_form(student, formdata=None), form)


def _stored(student: Student) -> dict[str, Any]:
    entries = {"language": student.own_language or "", "supports": student.supports.split()}
    return {"first": student.first, "last": student.last, **entries}


def _save(student: Student, form: StudentForm) -> bool:
    with writing(student.class_id):
        stored = _stored(student)
        if (merged := form.merged_with(stored)) is None:
            return False
        name, language = Name(merged["first"], merged["last"]), merged["language"] or None
        if "for_class" in request.form:
            # The class gets what she saw ticked, and not what a colleague has since given this one child.
            students.change(student, name, language, form.data["supports"] or ())
            students.give_class_the_supports_of(student, instead_of=form.as_seen(stored)["supports"])
        students.change(student, name, language, merged["supports"])
    return True


def _student_form(student: Student, **options: None) -> StudentForm:
    form = StudentForm(data=_stored(student), **options)
    form.starts_from(_stored(student))
    return form


def _move_form(student: Student, **options: None) -> MoveForm:
    form = MoveForm(**options)
    others = (each for each in classes.taught_by(current_teacher()) if each.id != student.class_id)
    form.to.choices = fields.choices({each.id: each.name for each in others})
    return form


def _page(student: Student, form: StudentForm, move_form: MoveForm) -> str:
    return render_template("students/edit.html", student=student, form=form, move_form=move_form)
