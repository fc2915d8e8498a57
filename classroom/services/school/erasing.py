"""Deleting children and classes for good, without taking anything of another child's along."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, select, update

from classroom.learning.measures.figures import Figures
from classroom.services.evidence import measures, upkeep, worlds
from classroom.services.evidence.scope import Scope
from classroom.services.play import changes, forgetting
from classroom.services.school import leavers, moves, students
from classroom.store.db import db
from classroom.store.engine import flush_deleted, writing
from classroom.store.models import (
    ActionRow,
    Correction,
    GameRow,
    Lesson,
    SchoolClass,
    Student,
    TryRow,
)

_UNFINISHED = dict.fromkeys(("finished_at", "score", "rolls"))


def erase_student(student: Student) -> None:
    with writing():
        school_class = student.school_class
        changes.take_out(student)
        _erase({student.id})
        db.session.expire(school_class)
        students.relabel(school_class)
    flush_deleted()


def erase_class(school_class: SchoolClass) -> None:
    """With its leavers and its lessons, and so with what children who have moved on did in them."""
    with writing() as connection:
        if waiting := leavers.class_for_leavers_of(school_class):
            _erase_class(connection, waiting)
            db.session.expire(school_class, ["former"])
        _erase_class(connection, school_class)
    flush_deleted()


def work_going_with(school_class: SchoolClass) -> tuple[Figures, list[SchoolClass]]:
    """All that was done in it, with what its students and leavers did in other classes; and those classes."""
    work, elsewhere = measures.results(Scope.of_class(school_class)).together, []
    for earlier, student_ids in moves.earlier_classes_of(school_class).items():
        by_student = measures.results(Scope.of_class(earlier)).by_student
        for each in student_ids:
            work.include(by_student[each])
        if any(by_student[each].questions for each in student_ids):
            elsewhere.append(earlier)
    return work, elsewhere


def _erase_class(connection: Connection, school_class: SchoolClass) -> None:
    moved_on = [each.student for each in school_class.former]
    _erase({student.id for student in school_class.students})
    its_lessons = select(Lesson.id).filter_by(class_id=school_class.id)
    connection.execute(delete(Correction).where(Correction.lesson_id.in_(its_lessons)))
    connection.execute(delete(SchoolClass).filter_by(id=school_class.id))
    for student in moved_on:
        worlds.recount(connection, student.id, takes_back=False)
        changes.recount(student)


def _erase(student_ids: Collection[int]) -> None:
    upkeep.forget_classes_of(student_ids)
    concerns_them = Correction.student_id.in_(student_ids) | Correction.counts_for.in_(student_ids)
    for correction in db.session.scalars(select(Correction).where(concerns_them)).all():
        if correction.student_id not in student_ids:
            _erase_work_under_another_name(correction)
        elif correction.counts_for and correction.counts_for not in student_ids:
            _hand_over(correction, correction.counts_for)
    played_in = select(GameRow.lesson_id).where(GameRow.student_id.in_(student_ids)).distinct()
    lesson_ids = db.session.scalars(played_in).all()
    db.session.execute(delete(Student).where(Student.id.in_(student_ids)))
    forgetting.forget(student_ids, lesson_ids)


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
        own = {"student_id": to, "match_id": forgetting.solo_match_like(game.match_id, to), "tablet_id": None}
        is_their_result = game.tablet_id == correction.tablet_id
        db.session.execute(
            update(GameRow).filter_by(id=game.id).values(own if is_their_result else own | _UNFINISHED)
        )
    db.session.execute(update(TryRow).where(correction.covers(TryRow)).values(student_id=to, tablet_id=None))
