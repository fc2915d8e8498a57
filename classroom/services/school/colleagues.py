"""Sharing a class with a co-teacher, and what becomes of the classes of a teacher who leaves."""

from flask_babel import gettext as _
from sqlalchemy import delete, select

from classroom.services.errors import NotFound, Problem
from classroom.services.identity import accounts
from classroom.services.school import classes
from classroom.services.teaching import practice
from classroom.store.db import db
from classroom.store.engine import writing
from classroom.store.models import CoTeacher, SchoolClass, Teacher


def share(school_class: SchoolClass, email: str) -> Teacher:
    """Raises `Problem` unless it is the email of a colleague who does not teach the class yet."""
    with writing():
        colleague = accounts.with_email(email)
        if colleague is None:
            raise Problem(
                _(
                    "Nobody here has that email. The teacher who set up this server can invite them, "
                    "from the Account page."
                )
            )
        if colleague in (school_class.teacher, *school_class.co_teachers):
            raise Problem(_("%(name)s already teaches this class.", name=colleague.name))
        school_class.co_teachers.append(colleague)
    return colleague


def may_unshare(teacher: Teacher, school_class: SchoolClass, co_teacher_id: int) -> bool:
    """The owner may remove any co-teacher, and a co-teacher only herself."""
    return teacher.id in (school_class.teacher_id, co_teacher_id)


def unshare_as(teacher: Teacher, class_id: int, co_teacher_id: int) -> None:
    """Raises `NotFound` unless it is a class of hers, and she may."""
    with writing():
        school_class = classes.of(teacher, class_id)
        if not may_unshare(teacher, school_class, co_teacher_id):
            raise NotFound
        unshare(school_class, co_teacher_id)


def unshare(school_class: SchoolClass, teacher_id: int) -> None:
    with writing():
        db.session.execute(delete(CoTeacher).filter_by(class_id=school_class.id, teacher_id=teacher_id))


def may_remove(teacher: Teacher, colleague: Teacher) -> bool:
    """Only the administrator removes accounts, and never her own."""
    return teacher.is_admin and not colleague.is_admin


def removable_by(teacher: Teacher, colleague_id: int) -> Teacher:
    """Raises `NotFound` unless there is such an account, and she may remove it."""
    colleague = accounts.with_id(colleague_id)
    if not may_remove(teacher, colleague):
        raise NotFound
    return colleague


def classes_owned_by(teacher: Teacher) -> list[SchoolClass]:
    return list(
        db.session.scalars(select(SchoolClass).filter_by(teacher_id=teacher.id).order_by(SchoolClass.id))
    )


def heir_of(school_class: SchoolClass, administrator: Teacher) -> Teacher:
    """Who gets the class when its owner's account goes."""
    return school_class.co_teachers[0] if school_class.co_teachers else administrator


def remove(leaver: Teacher, administrator: Teacher) -> None:
    """Her account and her variants go, and each class goes to its heir."""
    with writing():
        for school_class in classes_owned_by(leaver):
            school_class.teacher = heir_of(school_class, administrator)
            if its_practice := practice.lesson_of(school_class):
                its_practice.time_zone = school_class.teacher.time_zone
            school_class.co_teachers = [
                each for each in school_class.co_teachers if each != school_class.teacher
            ]
        db.session.flush()
        db.session.execute(delete(Teacher).filter_by(id=leaver.id))
