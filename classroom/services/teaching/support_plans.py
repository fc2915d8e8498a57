"""Setting a child's goals on checks, and writing notes on the help that they get. Both are for their present class."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, select

from classroom.learning.measures.goal_line import Goal
from classroom.services.errors import NotFound
from classroom.store.db import db, now
from classroom.store.engine import flush_deleted, writing
from classroom.store.models import CheckGoal, Note, SchoolClass, Student, Teacher

_Written = type[CheckGoal] | type[Note]


class Counts(NamedTuple):
    notes: int
    goals: int


def set_goal(student: Student, topic: str, goal: Goal) -> None:
    """An earlier class keeps the goal that it set, for its own page."""
    with writing(student.class_id):
        key = {"student_id": student.id, "class_id": student.class_id, "topic": topic}
        starts_on, due_on = date.fromordinal(goal.starts_on), date.fromordinal(goal.due_on)
        db.session.merge(CheckGoal(**key, starts_on=starts_on, due_on=due_on, score=goal.score, set_at=now()))


def remove_goal(student: Student, topic: str) -> None:
    """With those of earlier classes, one of which would otherwise take its place."""
    with writing(student.class_id):
        db.session.execute(delete(CheckGoal).filter_by(student_id=student.id, topic=topic))


def note_to_change(teacher: Teacher, student: Student, note_id: int) -> Note | None:
    """None if it has been removed. Raises `NotFound` if it is about another child, or not hers to reword."""
    note = db.session.get(Note, note_id, populate_existing=True)
    if note and (note.student_id != student.id or note.class_id not in classes_whose_notes_are_hers(teacher)):
        raise NotFound
    return note


def classes_whose_notes_are_hers(teacher: Teacher) -> set[int]:
    """She may reword only these: a colleague who had the child before still reads the others as her own."""
    return set(db.session.scalars(select(SchoolClass.id).where(SchoolClass.is_taught_by(teacher))))


def add_note(student: Student, topic: str, author: Teacher, day: date, kind: str, text: str) -> None:
    """One that is there already, word for word, is not added again."""
    entries = {"student_id": student.id, "topic": topic, "day": day, "kind": kind, "text": text}
    with writing(student.class_id):
        if db.session.scalar(select(Note.id).filter_by(**entries).limit(1)) is None:
            db.session.add(Note(**entries, class_id=student.class_id, author_id=author.id))


def change_note(student: Student, note: Note, author: Teacher, day: date, kind: str, text: str) -> None:
    with writing(student.class_id):
        if text != note.text:
            note.text, note.author_id, note.written_at = text, author.id, now()
        note.day, note.kind = day, kind


def remove_note(student: Student, note_id: int) -> None:
    """It may have gone already. Raises `NotFound` if it is about another child."""
    with writing(student.class_id):
        if note := db.session.get(Note, note_id):
            if note.student_id != student.id:
                raise NotFound
            db.session.delete(note)
    flush_deleted()


def about(student: Student) -> Counts:
    return Counts(*(_count(model, model.student_id == student.id) for model in (Note, CheckGoal)))


def going_with(school_class: SchoolClass, leavers: Sequence[Student] = ()) -> Counts:
    """Were it deleted: those written in it, and those about its students and `leavers`."""
    its_students = [each.id for each in (*school_class.students, *leavers)]
    return Counts(
        *(
            _count(model, (model.class_id == school_class.id) | model.student_id.in_(its_students))
            for model in (Note, CheckGoal)
        )
    )


def any_written_in(school_class: SchoolClass, student: Student) -> bool:
    return any(
        _count(model, (model.class_id == school_class.id) & (model.student_id == student.id))
        for model in (Note, CheckGoal)
    )


def _count(model: _Written, where: ColumnElement[bool]) -> int:
    return db.session.execute(select(func.count()).select_from(model).where(where)).scalar_one()
