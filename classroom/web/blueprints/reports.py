"""The reports, and their downloads."""

from dataclasses import replace

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from classroom.game.match import COMPUTER
from classroom.game.question import TOP_HELP
from classroom.services.evidence import goals, rewards
from classroom.services.evidence.scope import Scope
from classroom.services.reports import (
    all_lessons,
    exports,
    misses,
    one_lesson,
    one_student,
    replays,
    spreadsheets,
    standards,
    whole_class,
)
from classroom.services.school import classes, students
from classroom.services.teaching import lessons
from classroom.store.names import by_name
from classroom.web import access, lanes
from classroom.web.access import current_teacher
from classroom.web.downloads import download_made_by
from classroom.web.filters import filter_for, student_in_address

blueprint = Blueprint("reports", __name__)

_LAST_PAGE = 10_000


@blueprint.get("/classes/<id:class_id>/results")
@access.teacher
@lanes.reports
def of_class(class_id: int) -> ResponseReturnValue:
    school_class = classes.of(current_teacher(), class_id)
    chosen = filter_for(school_class)
    report = whole_class.report(chosen.scope)
    return render_template(
        "reports/class.html",
        school_class=school_class,
        students=report.ranked(by_name(school_class.roll), request.args.get("sort", "")),
        running=lessons.running(school_class),
        filter=chosen,
        report=report,
    )


@blueprint.get("/classes/<id:class_id>/standards")
@access.teacher
@lanes.reports
def of_standards(class_id: int) -> ResponseReturnValue:
    school_class = classes.of(current_teacher(), class_id)
    student = student_in_address(school_class, or_former=True)
    chosen = filter_for(school_class, student)
    return render_template(
        "reports/standards.html",
        school_class=school_class,
        student=student,
        running=lessons.running(school_class),
        filter=chosen,
        standards=standards.by_standard(chosen.scope),
    )


@blueprint.get("/classes/<id:class_id>/lessons")
@access.teacher
@lanes.reports
def of_lessons(class_id: int) -> ResponseReturnValue:
    school_class = classes.of(current_teacher(), class_id)
    held, running = all_lessons.newest_first(school_class), lessons.running(school_class)
    return render_template("reports/lessons.html", school_class=school_class, held=held, running=running)


@blueprint.get("/lessons/<id:lesson_id>/summary")
@access.teacher
@lanes.reports
def of_lesson(lesson_id: int) -> ResponseReturnValue:
    lesson = lessons.of(current_teacher(), lesson_id)
    chosen = filter_for(lesson.school_class)
    return render_template(
        "reports/lesson.html",
        lesson=lesson,
        students=by_name(lesson.school_class.roll),
        filter=chosen,
        met_goal=goals.met_by(lesson),
        summary=one_lesson.summary(lesson, replace(chosen.scope, lesson_id=lesson.id)),
    )


@blueprint.get("/students/<id:student_id>/results")
@access.teacher
@lanes.reports
def of_student(student_id: int) -> ResponseReturnValue:
    student, school_class = students.in_reports_of(current_teacher(), student_id)
    chosen = filter_for(school_class, student)
    page, games_page = _page("page"), _page("games")
    return render_template(
        "reports/student.html",
        school_class=school_class,
        student=student,
        filter=chosen,
        report=one_student.report(chosen.scope),
        stars=rewards.stars_of(student),
        luck=replays.luck_by_variant(chosen.scope),
        games=replays.games_in(
            chosen.scope, replays.GAMES_PER_PAGE + 1, (games_page - 1) * replays.GAMES_PER_PAGE
        ),
        games_per_page=replays.GAMES_PER_PAGE,
        games_page=games_page,
        misses=misses.of(chosen.scope, page),
        page=page,
    )


@blueprint.get("/students/<id:student_id>/games/<id:game_id>")
@access.teacher
@lanes.teachers
def replay(student_id: int, game_id: int) -> ResponseReturnValue:
    student, school_class = students.in_reports_of(current_teacher(), student_id)
    return render_template(
        "reports/replay.html",
        student=student,
        replay=replays.replay(Scope.seen_from(school_class, student), game_id),
        TOP_HELP=TOP_HELP,
    )


@blueprint.get("/classes/<id:class_id>/export/<token:what>.<any(csv, xlsx):kind>")
@access.teacher
@lanes.downloads
def export(class_id: int, what: str, kind: str) -> ResponseReturnValue:
    school_class = classes.of(current_teacher(), class_id)
    if what not in exports.TABLES:
        abort(404)
    scope = filter_for(school_class).scope
    return download_made_by(
        exports.as_file,
        # A copy, without the rows that the scope has loaded.
        (what, kind, replace(scope)),
        f"{school_class.name} {what}.{kind}",
        spreadsheets.WRITERS[kind].mimetype,
        is_long=exports.is_long(what, scope),
        as_of=school_class.version,
    )


@blueprint.app_template_filter()
def player_name(player_id: int, labels: dict[int, str]) -> str:
    return str(_("Computer")) if player_id == COMPUTER else labels.get(player_id, "–")


def _page(name: str) -> int:
    return min(max(request.args.get(name, 1, type=int), 1), _LAST_PAGE)
