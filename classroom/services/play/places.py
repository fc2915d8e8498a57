"""Reading and advancing where each student has got to.

With `actions`, this is the hot path: plain Core statements, built once.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, func, select, update

from classroom.game.codec import load_match, load_variant
from classroom.game.formats import SOLO
from classroom.services.errors import found
from classroom.services.play import precedence
from classroom.services.play.place_values import InLesson as InLesson
from classroom.services.play.place_values import Person as Person
from classroom.services.play.place_values import Place as Place
from classroom.services.play.place_values import Playing as Playing
from classroom.services.play.place_values import Sitting
from classroom.store.models import GameRow, Lesson, MatchRow, Member, PlaceRow, SchoolClass, Student
from classroom.store.models.lessons import runs_at
from classroom.store.prepared import Prepared

_places, _students, _lessons = PlaceRow.__table__, Student.__table__, Lesson.__table__
_games, _matches, _members = GameRow.__table__, MatchRow.__table__, Member.__table__
_classes = SchoolClass.__table__

_closed = _lessons.alias()
_HAVE_CLOSED = (
    select(func.count())
    .where(
        _closed.c.class_id == _classes.c.id,
        _closed.c.ended_at.is_(None),
        _closed.c.closes_at <= bindparam("now"),
    )
    .correlate(_classes)
    .scalar_subquery()
)
# An assignment closes, and a pause runs out, with nothing written. Each adds 1, which a write's 2 can undo.
VERSION_COLUMNS = (
    (_places.c.version + _classes.c.version + _classes.c.version + _HAVE_CLOSED).label("version"),
    _classes.c.paused_until,
)
"""What `version_in` needs, for a query that joins a student's place and their class."""

_earlier = _games.alias()
# Asked by `rolls`, which is set when a game finishes, so that an index answers it.
_HAS_FINISHED = (
    select(_earlier.c.student_id)
    .where(_earlier.c.student_id == _places.c.student_id, _earlier.c.rolls.is_not(None))
    .correlate(_places)
    .exists()
)
# A row for each open lesson of the class, or one if there is none.
_PLACES = (
    select(
        *(each for each in _places.c if each.name != "version"),
        *VERSION_COLUMNS,
        *_students.c["first", "last", "label", "animal", "color", "look", "supports"],
        Student.language_column(),
        _HAS_FINISHED.label("has_finished"),
        *_lessons.c["is_paused", "goal", "offers", "has_practice_dice", "time_zone", "format", "closes_at"],
        *_lessons.c["is_practice", "is_station"],
        _lessons.c.started_at.label("lesson_started_at"),
        _lessons.c.active_at.label("lesson_active_at"),
        *_members.c["lesson_id", "is_away", "is_assigned", "joined_at", "has_met_goal"],
        *_matches.c["rules", "state"],
        *_games.c["match_id", "is_fair", "hand"],
        _games.c.started_at.label("game_started_at"),
    )
    .join_from(_places, _students)
    .join(_classes, _classes.c.id == _students.c.class_id)
    .outerjoin(_lessons, (_lessons.c.class_id == _classes.c.id) & Lesson.open_at(bindparam("now")))
    .outerjoin(
        _members, (_members.c.student_id == _places.c.student_id) & (_members.c.lesson_id == _lessons.c.id)
    )
    .outerjoin(_games, _games.c.id == _places.c.game_id)
    .outerjoin(
        _matches, (_matches.c.id == _games.c.match_id) & (_matches.c.lesson_id == _members.c.lesson_id)
    )
)
_READ = Prepared(_PLACES.where(_places.c.student_id == bindparam("student")))
_READ_CLASS = Prepared(_PLACES.where(_students.c.class_id == bindparam("class_id")))
_ADVANCE = Prepared(
    update(PlaceRow)
    .where(_places.c.student_id == bindparam("student"))
    .values(step=_places.c.step + 1, version=_places.c.version + 1)
)


def read(connection: Connection, student_id: int, time: datetime) -> Place:
    """Raises `NotFound` if the student has just been deleted."""
    return _place_from(found(_READ(connection, student=student_id, now=time) or None), time)


def read_class(connection: Connection, class_id: int, time: datetime) -> dict[int, Place]:
    rows = defaultdict(list)
    for row in _READ_CLASS(connection, class_id=class_id, now=time):
        rows[row.student_id].append(row)
    return {student_id: _place_from(own, time) for student_id, own in rows.items()}


def version_in(row: Any, time: datetime) -> int:
    """Of a student's screen."""
    return int(row.version + (row.paused_until is not None and row.paused_until <= time))


def read_without_game(connection: Connection, student_id: int, time: datetime) -> Place:
    """Lets go of their game first, so that it no longer keeps them in its assignment, or in practice."""
    connection.execute(update(PlaceRow).filter_by(student_id=student_id).values(game_id=None))
    return read(connection, student_id, time)


def look_again_at(connection: Connection, student_id: int, due_at: datetime | None) -> None:
    connection.execute(update(PlaceRow).filter_by(student_id=student_id).values(due_at=due_at))


def version_of_class(connection: Connection, class_id: int) -> int:
    """Rises with each write that changes one of its students' screens."""
    of_students = select(func.sum(_places.c.version)).join(_students).where(_students.c.class_id == class_id)
    query = select(_classes.c.version + func.coalesce(of_students.scalar_subquery(), 0))
    return int(connection.execute(query.where(_classes.c.id == class_id)).scalar_one())


def advance(connection: Connection, place: Place, **changes: Any) -> Place:
    """Moves the student on by one step, with these changes to their place."""
    after = replace(place, step=place.step + 1, version=place.version + 1, **changes)
    playing = after.playing
    # Setting the game writes to its index too, even if it stays the same.
    is_same_game = playing and place.playing and playing.game_id == place.playing.game_id
    _ADVANCE(
        connection,
        student=after.student.id,
        questions=after.questions,
        stars=after.stars,
        called_to=after.called_to,
        due_at=after.due_at,
        active_at=after.active_at,
        best=playing and playing.best,
        **({} if is_same_game else {"game_id": playing and playing.game_id}),
        **({"sitting": after.sitting and after.sitting.dump()} if "sitting" in changes else {}),
    )
    return after


def _place_from(rows: Sequence[Any], time: datetime) -> Place:
    theirs = [each for each in rows if each.lesson_id is not None] or rows[:1]
    row = theirs[0] if len(theirs) == 1 else min(theirs, key=lambda each: precedence.rank(each, time))
    lesson = playing = None
    if row.lesson_id is not None:
        lesson = InLesson(
            id=row.lesson_id,
            is_paused=row.is_paused,
            goal=row.goal,
            offers=None if row.is_assigned else row.offers,
            is_away=row.is_away,
            has_practice_dice=row.has_practice_dice,
            time_zone=row.time_zone,
            is_solo=row.format == SOLO,
            has_joined=row.joined_at is not None,
            is_assignment=row.closes_at is not None,
            is_running=not row.is_practice and runs_at(time, row.closes_at, row.lesson_active_at),
            has_met_goal=row.has_met_goal,
            active_at=row.lesson_active_at,
            is_practice=row.is_practice,
            is_station=row.is_station,
        )
    if row.state is not None:
        match = load_match(row.state, load_variant(row.rules))
        playing = Playing(row.match_id, row.game_id, match, row.best, row.is_fair, row.hand)
    student = Person.of(row.student_id, row)
    sitting = Sitting.load(row.sitting) if row.sitting else None
    return Place(
        student=student,
        step=row.step,
        version=version_in(row, time),
        lesson=lesson,
        playing=playing,
        questions=row.questions,
        called_to=row.called_to,
        due_at=row.due_at,
        active_at=row.active_at,
        stars=row.stars,
        look=row.look,
        language=row.language,
        supports=tuple(row.supports.split()),
        is_new=not row.has_finished,
        paused_until=row.paused_until,
        is_class_paused=row.paused_until is not None and row.paused_until > time,
        is_check_due=row.check_due_at is not None and row.check_due_at <= time,
        sitting=None if sitting is None or sitting.has_lapsed(time) else sitting,
    )
