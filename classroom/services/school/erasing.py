"""Deleting children and classes for good, without taking anything of another child's along."""

from collections.abc import Collection
from dataclasses import replace
from functools import reduce

from sqlalchemy import delete, func, select, update

from classroom.game import formats
from classroom.game.codec import dump_match, load_match
from classroom.game.game import Game
from classroom.game.match import Match, Player
from classroom.services.play import places
from classroom.services.school import students
from classroom.services.teaching import members
from classroom.store.db import db
from classroom.store.engine import flush_deleted, writing
from classroom.store.models import (
    ActionRow,
    Correction,
    GameRow,
    Lesson,
    MatchRow,
    SchoolClass,
    Student,
    TryRow,
)

_UNFINISHED = dict.fromkeys(("finished_at", "score", "rolls"))


def erase_student(student: Student) -> None:
    with writing():
        school_class = student.school_class
        members.leave(student)
        _erase({student.id})
        db.session.expire(school_class)
        students.relabel(school_class)
    flush_deleted()


def erase_class(school_class: SchoolClass) -> None:
    with writing() as connection:
        places.lock_class(connection, school_class.id)
        _erase({student.id for student in school_class.students})
        # A lesson holds the games of children who have moved on, so it follows one of them.
        heir = select(Student.class_id).join(GameRow).where(GameRow.lesson_id == Lesson.id).limit(1)
        still_needed = update(Lesson).where(Lesson.class_id == school_class.id, heir.exists())
        ended_at = func.coalesce(Lesson.ended_at, Lesson.started_at)
        connection.execute(still_needed.values(class_id=heir.scalar_subquery(), ended_at=ended_at))
        connection.execute(delete(SchoolClass).filter_by(id=school_class.id))
    flush_deleted()


def _erase(student_ids: Collection[int]) -> None:
    concerns_them = Correction.student_id.in_(student_ids) | Correction.counts_for.in_(student_ids)
    for correction in db.session.scalars(select(Correction).where(concerns_them)).all():
        if correction.student_id not in student_ids:
            _erase_work_under_another_name(correction)
        elif correction.counts_for and correction.counts_for not in student_ids:
            _hand_over(correction, correction.counts_for)
    played_in = select(GameRow.lesson_id).where(GameRow.student_id.in_(student_ids)).distinct()
    in_their_lessons = MatchRow.lesson_id.in_(db.session.scalars(played_in).all())
    db.session.execute(delete(Student).where(Student.id.in_(student_ids)))
    has_games = select(GameRow.id).filter_by(match_id=MatchRow.id).exists()
    db.session.execute(delete(MatchRow).where(in_their_lessons, ~has_games))
    for row in db.session.scalars(select(MatchRow).where(in_their_lessons, MatchRow.group.is_not(None))):
        match = load_match(row.state, row.variant)
        gone = (each.id for each in match.players if each.id in student_ids)
        row.state = dump_match(reduce(formats.forget, gone, match))


def _erase_work_under_another_name(correction: Correction) -> None:
    times = select(TryRow.time).where(correction.covers(TryRow))
    for statement in (
        delete(ActionRow).filter_by(student_id=correction.student_id).where(ActionRow.time.in_(times)),
        delete(TryRow).where(correction.covers(TryRow)),
        update(GameRow).where(correction.covers(GameRow)).values(_UNFINISHED),
    ):
        db.session.execute(statement)


def _hand_over(correction: Correction, to: int) -> None:
    """What another child did under the name that is going becomes their own, each game in a match of one."""
    game_ids = select(TryRow.game_id).where(correction.covers(TryRow))
    for game in db.session.scalars(select(GameRow).where(GameRow.id.in_(game_ids))).all():
        was = db.session.get_one(MatchRow, game.match_id)
        alone = Match(formats.SOLO, (Player(to, Game.fresh(was.variant)),))
        kept = ("lesson_id", "number", "rules", "variant_name", "fingerprint", "active_at")
        own = MatchRow(
            **{name: getattr(was, name) for name in kept},
            format=formats.SOLO,
            state=dump_match(replace(alone, is_complete=True)),
        )
        db.session.add(own)
        db.session.flush()
        changes = {"student_id": to, "match_id": own.id, "tablet_id": None}
        is_their_result = game.tablet_id == correction.tablet_id
        db.session.execute(
            update(GameRow)
            .filter_by(id=game.id)
            .values(changes if is_their_result else changes | _UNFINISHED)
        )
    db.session.execute(update(TryRow).where(correction.covers(TryRow)).values(student_id=to, tablet_id=None))
