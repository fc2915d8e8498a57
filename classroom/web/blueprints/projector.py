"""The pages that the whole class looks at."""

from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from classroom.game.odds.walkthrough import reading_for, walk_through
from classroom.game.roll import readings_of
from classroom.services.errors import found
from classroom.services.solver import client as solver
from classroom.services.teaching import lessons, live, projector
from classroom.web import access, lanes
from classroom.web.access import current_teacher
from classroom.web.polling import unchanged

blueprint = Blueprint("projector", __name__)


@blueprint.get("/lessons/<id:lesson_id>/projector")
@access.teacher
@lanes.live
def screen(lesson_id: int) -> ResponseReturnValue:
    lesson = lessons.of(current_teacher(), lesson_id)
    if lesson.is_practice:
        return redirect(url_for("classes.show", class_id=lesson.class_id))
    return render_template(
        "projector/screen.html", lesson=lesson, version=live.version(lesson), show=projector.show(lesson)
    )


@blueprint.get("/lessons/<id:lesson_id>/projector/stage")
@access.teacher
@lanes.live
def stage(lesson_id: int) -> ResponseReturnValue:
    lesson = lessons.of(current_teacher(), lesson_id)
    if not lesson.is_open and (
        following := [each for each in lessons.running(lesson.school_class) if each.is_running]
    ):
        return "", 204, {"HX-Redirect": url_for(".screen", lesson_id=following[0].id)}
    version = live.version(lesson)
    return unchanged(version) or render_template(
        "projector/stage.html", lesson=lesson, version=version, show=projector.show(lesson)
    )


@blueprint.post("/lessons/<id:lesson_id>/podium")
@access.teacher
@lanes.controls
def podium(lesson_id: int) -> ResponseReturnValue:
    lessons.set_podium(lessons.of(current_teacher(), lesson_id), request.form.get("shown") == "yes")
    return redirect(url_for(".screen", lesson_id=lesson_id))


@blueprint.get("/lessons/<id:lesson_id>/same-dice/<id:number>")
@access.teacher
@lanes.teachers
def same_dice(lesson_id: int, number: int) -> ResponseReturnValue:
    """Step 0 is how the class did, and each later one a roll as the solver would play it."""
    lesson = lessons.of(current_teacher(), lesson_id)
    scores = found(projector.same_dice_scores(lesson).get(number))
    solution = solver.solution(lesson.variant)
    rolls, score = walk_through(solution, lesson.seed, number) if solution else ([], None)
    step = min(max(request.args.get("step", 0, type=int), 0), len(rolls))
    return render_template(
        "projector/same_dice.html",
        lesson=lesson,
        number=number,
        scores=scores,
        rolls=rolls,
        step=step,
        readings=readings_of(lesson.variant, rolls[step - 1].roll) if step else (),
        reading_for=partial(reading_for, lesson.variant, rolls[step - 1].roll) if step else None,
        solvers_score=score,
    )
