"""A student's own page: their stars, bests and facts, and nobody else's."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from classroom.services.evidence import fact_states, measures, rewards
from classroom.services.evidence.scope import Scope
from classroom.services.school import classes, students
from classroom.web import access, lanes

blueprint = Blueprint("progress", __name__)


@blueprint.route("/me", methods=["GET", "POST"])
@access.tablet
@lanes.progress
def mine() -> ResponseReturnValue:
    tablet = access.current_tablet()
    asked_for = request.args.get("player", type=int)
    student_id = asked_for if asked_for in tablet.student_ids else tablet.student_ids[0]
    student = students.in_class(classes.with_id(tablet.class_id), student_id)
    if request.method == "POST":
        rewards.choose_look(student, request.form.get("look", ""))
        return redirect(url_for("play.screen"))
    scope = Scope.of_student(student)
    return render_template(
        "progress/mine.html",
        student=student,
        stars=rewards.stars_of(student),
        results=measures.results(scope),
        variants=measures.variants_played(student),
        facts=fact_states.of(student),
    )
