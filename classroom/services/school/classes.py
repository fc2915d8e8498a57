"""Classes and their codes."""

import secrets
import unicodedata

from sqlalchemy import bindparam, select
from sqlalchemy.orm import selectinload

from classroom.services.errors import found
from classroom.services.school import students
from classroom.services.school.names import Name
from classroom.store.db import db
from classroom.store.engine import writing
from classroom.store.models import SchoolClass, Teacher

# No vowels, so no words; and none of a pair that children confuse: O 0 Q D, I 1 L, S 5, Z 2, B 8, G 6, U V.
CODE_LETTERS = "CFHJKMNPRTWX3479"
CODE_LENGTH = 6
_WITH_CODE = select(SchoolClass).filter_by(code=bindparam("code"))


def create(teacher: Teacher, name: str, names: list[Name]) -> SchoolClass:
    with writing():
        school_class = SchoolClass(teacher=teacher, name=name, code=_unused_code(), language=teacher.language)
        db.session.add(school_class)
        db.session.flush()
        students.add(school_class, names)
    return school_class


def change(school_class: SchoolClass, name: str, language: str, way_in: str) -> None:
    with writing(school_class.id):
        school_class.name, school_class.language, school_class.way_in = name, language, way_in


def change_code(school_class: SchoolClass) -> None:
    with writing():
        school_class.code = _unused_code()


def taught_by(teacher: Teacher, *, archived: bool = False) -> list[SchoolClass]:
    """Her own, and those that are shared with her."""
    query = select(SchoolClass).where(
        SchoolClass.is_taught_by(teacher), SchoolClass.archived_at.is_not(None) == archived
    )
    return list(
        db.session.scalars(query.order_by(SchoolClass.id).options(selectinload(SchoolClass.students)))
    )


def of(teacher: Teacher, class_id: int) -> SchoolClass:
    """Raises `NotFound` unless the class is hers, or shared with her."""
    query = select(SchoolClass).where(SchoolClass.id == class_id, SchoolClass.is_taught_by(teacher))
    return found(db.session.scalar(query))


def owned_by(teacher: Teacher, class_id: int) -> SchoolClass:
    """For what a co-teacher may not do. Raises `NotFound`."""
    return found(db.session.scalar(select(SchoolClass).filter_by(id=class_id, teacher_id=teacher.id)))


def with_id(class_id: int) -> SchoolClass:
    return found(db.session.get(SchoolClass, class_id))


def with_code(typed: str) -> SchoolClass | None:
    """Letter case, spaces and dashes do not matter."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    return db.session.scalar(_WITH_CODE, {"code": code})


def to_join(typed: str) -> SchoolClass | None:
    """As `with_code`, but an archived class lets nobody in."""
    school_class = with_code(typed)
    return school_class if school_class and not school_class.archived_at else None


def _unused_code() -> str:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        if with_code(code) is None:
            return code
