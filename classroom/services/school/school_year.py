"""Putting a class away, and starting the next year's."""

from classroom.services.identity import tablets
from classroom.services.school import classes, students
from classroom.services.teaching import lessons
from classroom.store.db import now
from classroom.store.engine import writing
from classroom.store.models import SchoolClass


def archive(school_class: SchoolClass) -> None:
    """Its reports stay. Its lessons end, and its code and cards stop working until it is restored."""
    with writing():
        for lesson in lessons.running(school_class):
            lessons.end(lesson)
        tablets.sign_out_class(school_class.id)
        school_class.archived_at = now()


def restore(school_class: SchoolClass) -> None:
    with writing():
        school_class.archived_at = None


def start_next(last: SchoolClass, name: str, *, with_same_children: bool) -> SchoolClass:
    """A class with the same teachers and settings. The last one is archived."""
    with writing():
        archive(last)
        following = classes.create(last.teacher, name, [])
        classes.change(following, name, last.language, last.way_in)
        following.co_teachers = list(last.co_teachers)
        for student in list(last.students) if with_same_children else ():
            students.move(student, following)
    return following
