"""Who teaches a class: sharing it, handing it over, and what becomes of it when its teacher leaves or coaches."""

from collections.abc import Iterable

from flask_babel import gettext as _
from sqlalchemy import delete, select
from sqlalchemy.orm import selectinload

from classroom.services.errors import NotFound, Problem
from classroom.services.identity import accounts
from classroom.services.school import classes, leavers
from classroom.services.teaching import practice
from classroom.store import alphabet
from classroom.store.db import db
from classroom.store.engine import writing
from classroom.store.models import CoTeacher, SchoolClass, Teacher

_STAFFED = select(SchoolClass).where(~leavers.IS_FOR_LEAVERS)


def share(school_class: SchoolClass, email: str) -> Teacher:
    """Raises `Problem` unless it is the email of a colleague who does not teach the class yet."""
    with writing():
        school_class = _staffed(school_class)
        colleague = accounts.with_email(email)
        if colleague is None:
            raise Problem(
                _(
                    "Nobody here has that email. The teacher who set up this server can invite them, "
                    "from the Account page."
                )
            )
        _check_teaches(colleague)
        if colleague in (school_class.teacher, *school_class.co_teachers):
            raise Problem(_("%(name)s already teaches this class.", name=colleague.name))
        school_class.co_teachers.append(colleague)
        leavers.follow_teachers_of(school_class)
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
        school_class = _staffed(school_class)
        school_class.co_teachers = [each for each in school_class.co_teachers if each.id != teacher_id]
        leavers.follow_teachers_of(school_class)


def may_remove(teacher: Teacher, colleague: Teacher) -> bool:
    """Only the administrator removes an account or changes its role, and never her own."""
    return teacher.is_admin and not colleague.is_admin


def removable_by(teacher: Teacher, colleague_id: int) -> Teacher:
    """Raises `NotFound` unless there is such an account, and she may remove it."""
    colleague = accounts.with_id(colleague_id)
    if not may_remove(teacher, colleague):
        raise NotFound
    return colleague


def classes_owned_by(teacher: Teacher) -> list[SchoolClass]:
    return list(db.session.scalars(_STAFFED.filter_by(teacher_id=teacher.id).order_by(SchoolClass.id)))


def heir_of(school_class: SchoolClass, administrator: Teacher) -> Teacher:
    """Who gets the class when its owner's account goes, or becomes a coach's."""
    return school_class.co_teachers[0] if school_class.co_teachers else administrator


def remove(leaver: Teacher, administrator: Teacher) -> None:
    """Her account and her variants go, and each class goes to its heir."""
    with writing():
        _leave_classes(leaver, administrator)
        db.session.execute(delete(Teacher).filter_by(id=leaver.id))


def hand_over(school_class: SchoolClass, to: Teacher, *, keeps_former: bool = False) -> None:
    """With `keeps_former`, its teacher until now stays as a co-teacher. Raises `Problem` for a coach."""
    school_class = _staffed(school_class)
    with writing(), writing(school_class.id):
        _check_teaches(to)
        staying = [*school_class.co_teachers, *([school_class.teacher] if keeps_former else [])]
        school_class.teacher = to
        school_class.co_teachers = [each for each in staying if each != to]
        leavers.follow_teachers_of(school_class)
        if its_practice := practice.lesson_of(school_class):
            its_practice.time_zone = to.time_zone


def make_coach(teacher: Teacher, administrator: Teacher) -> None:
    """A coach teaches no class, so each of hers goes to its heir. Her variants wait until she teaches again."""
    with writing():
        _leave_classes(teacher, administrator)
        teacher.is_coach = True


def make_teacher(coach: Teacher) -> None:
    with writing():
        coach.is_coach = False


def staff() -> list[Teacher]:
    """Teachers and coaches, by name."""
    return _by_name(accounts.everyone())


def coaches() -> list[Teacher]:
    """By name."""
    return _by_name(db.session.scalars(select(Teacher).where(Teacher.is_coach)))


def every_class() -> list[SchoolClass]:
    """With their teachers, by name. The archived ones come last."""
    query = _STAFFED.options(selectinload(SchoolClass.teacher), selectinload(SchoolClass.co_teachers))
    return sorted(
        db.session.scalars(query), key=lambda each: (bool(each.archived_at), alphabet.key(each.name), each.id)
    )


def _staffed(school_class: SchoolClass) -> SchoolClass:
    """A class of leavers has no teachers of its own choosing."""
    return leavers.class_left_by(school_class) or school_class


def _leave_classes(leaver: Teacher, administrator: Teacher) -> None:
    for school_class in classes_owned_by(leaver):
        hand_over(school_class, heir_of(school_class, administrator))
    db.session.execute(delete(CoTeacher).filter_by(teacher_id=leaver.id))


def _check_teaches(colleague: Teacher) -> None:
    if colleague.is_coach:
        raise Problem(
            _(
                "%(name)s is a coach, who can already read every class’s reports, and teaches none.",
                name=colleague.name,
            )
        )


def _by_name(teachers: Iterable[Teacher]) -> list[Teacher]:
    return sorted(teachers, key=lambda each: (alphabet.key(each.name), each.id))
