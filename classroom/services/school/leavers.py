"""Children who have left the school. They wait in an archived class, so that none of their work is lost.

That class belongs with the one that they left: it has the same teachers, and is deleted with it.
"""

from flask_babel import gettext as _
from sqlalchemy import delete, select

from classroom.services.school import classes, students
from classroom.store.db import db, now
from classroom.store.engine import writing
from classroom.store.models import LeaversClass, SchoolClass, Student, Teacher

IS_FOR_LEAVERS = SchoolClass.id.in_(select(LeaversClass.waiting_id))


def take_out(student: Student, by: Teacher) -> None:
    """It is a move, which `moves.undo` takes back. Nothing happens to a child whose class is archived."""
    with writing():
        school_class = student.school_class
        if school_class.archived_at:
            return
        students.move(student, class_for_leavers_of(school_class) or _make_class_for(school_class), by)


def of(school_class: SchoolClass) -> list[Student]:
    waiting = class_for_leavers_of(school_class)
    return waiting.students if waiting else []


def class_for_leavers_of(school_class: SchoolClass) -> SchoolClass | None:
    query = select(SchoolClass).join(LeaversClass, LeaversClass.waiting_id == SchoolClass.id)
    return db.session.scalar(query.where(LeaversClass.class_id == school_class.id))


def class_left_by(waiting: SchoolClass) -> SchoolClass | None:
    """None for an ordinary class."""
    query = select(SchoolClass).join(LeaversClass, LeaversClass.class_id == SchoolClass.id)
    return db.session.scalar(query.where(LeaversClass.waiting_id == waiting.id))


def has_left_school(student: Student) -> bool:
    return bool(student.school_class.archived_at and class_left_by(student.school_class))


def ids_of_their_classes() -> set[int]:
    return set(db.session.scalars(select(LeaversClass.waiting_id)))


def follow_teachers_of(school_class: SchoolClass) -> None:
    """Inside the write that changed them."""
    if waiting := class_for_leavers_of(school_class):
        waiting.teacher, waiting.co_teachers = school_class.teacher, list(school_class.co_teachers)


def make_ordinary(waiting: SchoolClass) -> None:
    db.session.execute(delete(LeaversClass).filter_by(waiting_id=waiting.id))


def _make_class_for(school_class: SchoolClass) -> SchoolClass:
    name = _("Children who left %(name)s", name=school_class.name)
    waiting = classes.create(school_class.teacher, name, [])
    waiting.archived_at = now()
    db.session.add(LeaversClass(class_id=school_class.id, waiting_id=waiting.id))
    follow_teachers_of(school_class)
    return waiting
