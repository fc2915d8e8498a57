"""Putting a class away, and starting the next year's."""

from flask_babel import gettext as _
from sqlalchemy import delete, select

from classroom.game.presets import GRADES
from classroom.services.errors import Problem
from classroom.services.identity import tablets
from classroom.services.school import classes, leavers, students
from classroom.services.teaching import lessons, practice
from classroom.store.db import db, now
from classroom.store.engine import writing
from classroom.store.models import NextClass, SchoolClass


def archive(school_class: SchoolClass) -> None:
    """Its reports stay. Its lessons end, and its code, cards and practice stop working until it is restored."""
    with writing():
        for lesson in lessons.running(school_class):
            lessons.end(lesson)
        tablets.sign_out_class(school_class.id)
        school_class.archived_at = now()


def restore(school_class: SchoolClass) -> None:
    with writing():
        school_class.archived_at = None
        leavers.make_ordinary(school_class)
        db.session.execute(delete(NextClass).filter_by(class_id=school_class.id))


def next_of(last: SchoolClass) -> SchoolClass | None:
    """The class that was started after it, unless that was deleted or this one has been brought back."""
    query = select(SchoolClass).join(NextClass, NextClass.next_id == SchoolClass.id)
    return db.session.scalar(query.where(NextClass.class_id == last.id))


def next_grades(last: SchoolClass) -> classes.Grades | None:
    """One higher, as far as there are levels."""
    grades = last.grades
    return (min(grades[0] + 1, GRADES[-1]), min(grades[1] + 1, GRADES[-1])) if grades else None


def keep_settings(last: SchoolClass, following: SchoolClass) -> None:
    """Its language, how its children sign in, and whether they take turns at a tablet."""
    classes.change(following, following.name, last.language, last.way_in)
    practice.set_station(following, practice.is_station(last))


def start_next(last: SchoolClass, name: str, *, with_same_children: bool) -> SchoolClass:
    """A class with the same teachers and settings, with practice on and held to no levels.

    The same children go up a grade. The last class is archived. Raises `Problem` if it has a next class already.
    """
    with writing():
        if next_of(last):
            raise Problem(_("Next year’s class has been started already, so no other was made."))
        archive(last)
        grades = next_grades(last) if with_same_children else last.grades
        following = classes.create(last.teacher, name, [], grades=grades, with_practice=True)
        keep_settings(last, following)
        db.session.add(NextClass(class_id=last.id, next_id=following.id))
        following.co_teachers = list(last.co_teachers)
        if with_same_children:
            students.move_all(dict.fromkeys(last.students, following))
    return following
