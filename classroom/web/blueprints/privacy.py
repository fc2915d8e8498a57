"""Downloading all that is held on a child, and deleting a child or a class for good."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from flask_babel import pgettext

from classroom.services.evidence import measures
from classroom.services.evidence.scope import Scope
from classroom.services.school import classes, erasing, leavers, student_archive, students
from classroom.services.teaching import lessons, support_plans
from classroom.web import access, lanes
from classroom.web.access import current_teacher
from classroom.web.downloads import download_made_by
from classroom.web.notices import notify

blueprint = Blueprint("privacy", __name__)


@blueprint.get("/students/<id:student_id>/records.zip")
@access.teacher
@lanes.downloads
def records_of(student_id: int) -> ResponseReturnValue:
    student = students.of(current_teacher(), student_id)
    return download_made_by(
        student_archive.zip_of,
        (student.id,),
        f"{student.name}.zip",
        "application/zip",
        is_long=student_archive.is_long(student),
        as_of=student.school_class.version,
    )


@blueprint.route("/students/<id:student_id>/delete", methods=["GET", "POST"])
@access.teacher
@lanes.teachers
def delete_student(student_id: int) -> ResponseReturnValue:
    student = students.of(current_teacher(), student_id)
    class_id, name = student.class_id, student.name
    if request.method != "POST":
        figures = measures.results(Scope.of_student(student)).together
        return render_template(
            "privacy/delete_student.html",
            student=student,
            figures=figures,
            written=support_plans.about(student),
        )
    erasing.erase_student(student)
    notify(_("%(name)s has been deleted.", name=name))
    return redirect(url_for("classes.show", class_id=class_id))


@blueprint.route("/classes/<id:class_id>/delete", methods=["GET", "POST"])
@access.teacher
@lanes.teachers
def delete_class(class_id: int) -> ResponseReturnValue:
    school_class = classes.owned_by(current_teacher(), class_id)
    name = school_class.name
    if request.method != "POST":
        who_left = leavers.of(school_class)
        figures, elsewhere = erasing.work_going_with(school_class)
        return render_template(
            "privacy/delete_class.html",
            school_class=school_class,
            leavers=who_left,
            is_of_leavers=leavers.class_left_by(school_class) is not None,
            earlier_classes=[each.name for each in elsewhere],
            lessons=lessons.count_in(school_class),
            written=support_plans.going_with(school_class, who_left),
            figures=figures,
        )
    erasing.erase_class(school_class)
    notify(pgettext("a class", "%(name)s has been deleted.", name=name))
    return redirect(url_for("classes.home"))
