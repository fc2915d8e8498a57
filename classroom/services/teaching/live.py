"""A lesson as it stands this moment, for the teacher's live view."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import timedelta

from sqlalchemy import func, select

from classroom.game.board import Board
from classroom.game.formats import FORMATS
from classroom.game.game import Phase
from classroom.game.match import Match
from classroom.learning.attention import RECENT_TRIES, Need, Recent, need_of
from classroom.learning.levels.learner import PLACING
from classroom.learning.levels.level import LEVEL_PREFIX, OWN_LEVEL, SAME_NUMBERS
from classroom.learning.levels.path import LEVELS
from classroom.learning.measures.figures import Figures
from classroom.services.evidence import goals, learners, measures
from classroom.services.evidence.scope import Scope
from classroom.services.play import places, seats
from classroom.services.play.places import Place
from classroom.store.db import db, now
from classroom.store.engine import reading
from classroom.store.models import Lesson, MatchRow, Member, Student, TryRow
from classroom.store.names import by_name

_RECENT = timedelta(minutes=5)
_SECONDS_PER_CLOCK_TICK = 10
_SECONDS_UNTIL_STOPPED = 600
"""A child may leave practice when they like, and seldom signs out."""


@dataclass(frozen=True)
class Desk:
    student: Student
    member: Member
    is_signed_in: bool
    board: Board | None
    is_waiting: bool
    figures: Figures
    need: Need | None
    match: Match | None
    shares_tablet: bool
    level: str | None = None
    """The key in `NAMES_OF_GAMES` of their own level, if that is what they play."""
    is_elsewhere: bool = False
    """They are signed in, and playing something else."""
    has_second_chance: bool = False
    has_stopped: bool = False
    """They are signed in to practice, and have long done nothing."""
    is_in_check: bool = False


@dataclass(frozen=True)
class Room:
    desks: list[Desk]
    """Of those who have joined; for practice, of those who are practicing or have today."""
    not_joined: list[Student]
    left_out: list[Student]
    together: Figures
    met_goal: list[Student] = field(default_factory=list)
    """Of those who are expected."""
    left: int = 0
    """So many children in `together` have left the class."""

    @property
    def expected(self) -> list[Student]:
        """Those in the lesson who are still in the class."""
        return [*(each.student for each in self.desks), *self.not_joined]

    @property
    def playing_now(self) -> int:
        return sum(each.is_signed_in and not (each.is_elsewhere or each.has_stopped) for each in self.desks)


def version(lesson: Lesson) -> str:
    """Changes when the room does, and every few seconds besides, since children fall idle without a sign."""
    moves = places.version_of_class(reading(), lesson.class_id)
    return f"{moves}-{now().timestamp() // _SECONDS_PER_CLOCK_TICK:.0f}"


def room(lesson: Lesson) -> Room:
    """Practice never ends, so its figures are today's."""
    scope = _today_of(lesson) if lesson.is_practice else Scope.of_lesson(lesson)
    results = measures.results(scope)
    by_student = places.read_class(reading(), lesson.class_id, now())
    tablets_seated = list(seats.seated_in(lesson.class_id).values())
    recent = _recent_tries(scope)
    members = {each.student_id: each for each in lesson.members}
    desks = []
    not_joined: list[Student] = []
    left_out: list[Student] = []
    for student in by_name(lesson.school_class.students):
        member, place = members.get(student.id), by_student[student.id]
        mates = [by_student[each] for seated in tablets_seated if student.id in seated for each in seated]
        is_here = bool(mates) and place.lesson is not None and place.lesson.id == lesson.id
        is_in_check = is_here and place.sitting is not None
        if member is None or not (member.joined_at or is_in_check):
            (not_joined if member else left_out).append(student)
            continue
        idle = _idle_seconds(place, mates) if is_here else 0
        has_stopped = lesson.is_practice and idle > _SECONDS_UNTIL_STOPPED
        is_playing = is_here and not has_stopped
        if lesson.is_practice and not (is_playing or results.by_student[student.id].questions):
            not_joined.append(student)
            continue
        need = need_of(recent[student.id], idle) if is_playing else None
        board = _board(place) if is_here and not is_in_check else None
        match = place.playing.match if place.playing and is_here else None
        is_waiting = is_here and place.why_waiting in ("turn", "others")
        desks.append(
            Desk(
                student=student,
                member=member,
                is_signed_in=bool(mates),
                board=board,
                is_waiting=is_waiting,
                figures=results.by_student[student.id],
                need=need,
                match=match,
                shares_tablet=any(each is not place for each in mates),
                level=_level(student, match) if member.preset == OWN_LEVEL else None,
                is_elsewhere=bool(mates) and not is_here,
                has_stopped=has_stopped,
                is_in_check=is_in_check,
                has_second_chance=bool(is_here and place.game and place.game.phase is Phase.QUICK),
            )
        )
    met_goal = [each for each in goals.met_by(lesson, results) if each.class_id == lesson.class_id]
    left = results.others_than(each.id for each in lesson.school_class.students)
    return Room(desks, not_joined, left_out, results.together, met_goal, left)


def _today_of(lesson: Lesson) -> Scope:
    scope = Scope.of_lesson(lesson)
    today = now().astimezone(scope.zone).date()
    earlier = select(TryRow.id).where(TryRow.lesson_id == lesson.id, TryRow.minute < scope.start_of(today))
    return replace(
        scope, since=today, after_try=reading().scalar(earlier.order_by(TryRow.id.desc()).limit(1))
    )


def _level(student: Student, match: Match | None) -> str:
    """That of the game that they are in, or else of their next."""
    if match and match.variant.level not in (None, SAME_NUMBERS):
        return f"{LEVEL_PREFIX}{match.variant.level}"
    standing = learners.read(reading(), student.id)
    return f"{LEVEL_PREFIX}{PLACING if standing.learner.needs_placing else LEVELS[standing.level].key}"


def _board(place: Place) -> Board | None:
    if place.playing is None:
        return None
    match = place.playing.match
    return FORMATS[match.format].board_seen(match, match.player(place.student.id))


def _idle_seconds(place: Place, tablet_mates: list[Place]) -> float:
    """Time in which neither they, nor anyone they were waiting for, has done anything."""
    times = [each.active_at for each in tablet_mates if each.active_at]
    if place.why_waiting or not (place.playing or place.sitting) or not times:
        return 0
    if place.playing and (place.playing.match.turn is not None or place.playing.match.is_complete):
        times.append(db.session.get_one(MatchRow, place.playing.match_id).active_at)
    at = now()
    return (at - place.wait_counts_from(max(times), at)).total_seconds()


def _recent_tries(scope: Scope) -> dict[int, list[Recent]]:
    tries = scope.rows(TryRow)
    age = func.row_number().over(partition_by=tries.c.student_id, order_by=tries.c.id.desc()).label("age")
    aged = (
        select(*tries.c["student_id", "right", "answer", "ms"], age)
        .where(tries.c.time > now() - _RECENT)
        .subquery()
    )
    query = select(aged).where(aged.c.age <= RECENT_TRIES).order_by(aged.c.age.desc())
    recent = defaultdict(list)
    for student_id, is_right, answer, ms, _age in reading().execute(query):
        recent[student_id].append(Recent(is_right, answer is None, ms))
    return recent
