"""Which tries and games a report covers, and whom each counts for once the teacher's corrections are applied."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Integer, Select, Subquery, bindparam, case, cast, null, or_, select

from classroom.game.formula import Sign
from classroom.store.db import db, minute_of
from classroom.store.models import Correction, GameRow, Lesson, SchoolClass, Student, TryRow

Counted = type[TryRow] | type[GameRow]
Conditions = list[ColumnElement[bool]]

_in_class = select(Student.id).filter_by(class_id=bindparam("class"))
_CORRECTIONS = select(Correction).where(
    Correction.student_id.in_(_in_class) | Correction.counts_for.in_(_in_class)
)


@dataclass(frozen=True)
class Scope:
    """Days are the teacher's, and both ends are included. A child's work belongs to the class they are in now."""

    class_id: int
    zone: ZoneInfo
    student_id: int | None = None
    since: date | None = None
    until: date | None = None
    lesson_id: int | None = None
    variant: str | None = None
    sign: Sign | None = None
    in_group: bool | None = None

    @classmethod
    def of_class(cls, school_class: SchoolClass) -> "Scope":
        return cls(school_class.id, ZoneInfo(school_class.teacher.time_zone))

    @classmethod
    def of_student(cls, student: Student) -> "Scope":
        return replace(cls.of_class(student.school_class), student_id=student.id)

    @classmethod
    def of_lesson(cls, lesson: Lesson) -> "Scope":
        return replace(cls.of_class(lesson.school_class), lesson_id=lesson.id)

    def slices(self, model: Counted) -> list[tuple[Any, Conditions]]:
        """Whom rows count for, and which rows: the uncorrected ones, then any corrected ones.

        Kept apart, the first and far larger slice is counted straight from an index, in its order.
        """
        plain = self._filters(model) + self._played_by(model, self.student_id)
        if not self._corrections:
            return [(model.student_id, plain)]
        is_corrected = or_(*(each.covers(model) for each in self._corrections))
        counts_for = self._counts_for(model)
        wanted = counts_for.in_(self._students) if self.student_id is None else counts_for == self.student_id
        return [
            (model.student_id, [*plain, model.tablet_id.is_(None) | ~is_corrected]),
            (counts_for, [*self._filters(model), is_corrected, wanted]),
        ]

    def rows(self, model: Counted) -> Subquery:
        """Whole rows, with `student_id` corrected."""
        columns = [column for column in model.__table__.c if column.name != "student_id"]
        first, *rest = (
            select(who.label("student_id"), *columns).where(*where) for who, where in self.slices(model)
        )
        return (first.union_all(*rest) if rest else first).subquery()

    def start_of(self, day: date) -> int:
        return minute_of(datetime.combine(day, time(), self.zone))

    def _filters(self, model: Counted) -> Conditions:
        where: Conditions = []
        if self.since:
            where.append(model.minute >= self.start_of(self.since))
        if self.until:
            where.append(model.minute < self.start_of(self.until + timedelta(1)))
        if self.sign:
            where.append(model.signs.contains(self.sign))
        exact = (
            (model.lesson_id, self.lesson_id),
            (model.variant, self.variant),
            (model.in_group, self.in_group),
        )
        return where + [column == value for column, value in exact if value is not None]

    def _played_by(self, model: Counted, student_id: int | None) -> Conditions:
        if student_id is not None:
            return [model.student_id == student_id]
        if self.lesson_id is not None:
            # Checked this way round, the rows are found through the lesson's own small index.
            return [self._students.where(Student.id == model.student_id).exists()]
        return [model.student_id.in_(self._students)]

    @property
    def _students(self) -> Select[int]:
        return select(Student.id).filter_by(class_id=self.class_id)

    @cached_property
    def _corrections(self) -> list[Correction]:
        return list(db.session.scalars(_CORRECTIONS, {"class": self.class_id}))

    def _counts_for(self, model: Counted) -> Any:
        whens = ((each.covers(model), each.counts_for or null()) for each in self._corrections)
        # PostgreSQL takes a CASE of nothing but nulls for text.
        return cast(case(*whens), Integer)
