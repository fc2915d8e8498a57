from datetime import datetime

from sqlalchemy import ColumnElement, ForeignKey, func
from sqlalchemy.orm import Mapped, mapped_column, relationship

from classroom.store.db import NEVER_REUSE_IDS, Base, Id, now, owned_by
from classroom.store.models.accounts import Guessable, Teacher
from classroom.store.names import full_name


class HeldToLevels:
    """The keys of the first and the last level that may be played. None leaves that end open."""

    lowest_level: Mapped[str | None]
    highest_level: Mapped[str | None]


class SchoolClass(HeldToLevels, Base):
    __tablename__ = "classes"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    teacher_id: Mapped[int] = owned_by("teachers", index=True)
    name: Mapped[str]
    code: Mapped[str] = mapped_column(unique=True)
    way_in: Mapped[str] = mapped_column(default="picture")
    cards_address: Mapped[str | None]
    """The address on the cards that were last printed."""
    cards_use_name: Mapped[bool] = mapped_column(default=False)
    language: Mapped[str] = mapped_column(server_default="en")
    """The children's, unless one has their own."""
    created_at: Mapped[datetime] = mapped_column(default=now)
    archived_at: Mapped[datetime | None]
    version: Mapped[int] = mapped_column(server_default="0")
    """`engine.writing` raises it. It counts toward each student's own, so that every tablet looks again."""
    paused_until: Mapped[datetime | None]
    """A pause holds every tablet, but not so long that one left on would stop the evening's homework."""
    lowest_grade: Mapped[int | None]
    """0 is kindergarten. Both are None until the teacher says, and the same for a class of one grade."""
    highest_grade: Mapped[int | None]
    school_key: Mapped[str | None] = mapped_column(index=True)
    """A keyed hash of what the school's own files call it."""
    listed_as: Mapped[str | None]
    """A keyed hash of its name in the last such file, which tells the school's renaming from a teacher's."""

    teacher: Mapped[Teacher] = relationship()
    co_teachers: Mapped[list[Teacher]] = relationship(secondary="co_teachers", order_by="Teacher.id")
    students: Mapped[list["Student"]] = relationship(
        back_populates="school_class", order_by="Student.id", passive_deletes="all"
    )
    former: Mapped[list["FormerStudent"]] = relationship(
        back_populates="school_class", order_by="FormerStudent.student_id", viewonly=True
    )

    @property
    def roll(self) -> list["Student"]:
        """Everyone in its reports: its students, and those who have moved on."""
        return sorted([*self.students, *(each.student for each in self.former)], key=lambda each: each.id)

    @property
    def grades(self) -> tuple[int, int] | None:
        """The lowest and the highest."""
        lowest, highest = self.lowest_grade, self.highest_grade
        return None if lowest is None or highest is None else (lowest, highest)

    @property
    def is_paused(self) -> bool:
        return self.paused_until is not None and self.paused_until > now()

    @classmethod
    def is_taught_by(cls, teacher: Teacher) -> ColumnElement[bool]:
        return (cls.teacher_id == teacher.id) | cls.co_teachers.any(Teacher.id == teacher.id)


class LeaversClass(Base):
    """The archived class in which the children wait who have left the school from another."""

    __tablename__ = "leavers_classes"

    class_id: Mapped[int] = owned_by("classes", primary_key=True)
    waiting_id: Mapped[int] = owned_by("classes", index=True)


class CoTeacher(Base):
    __tablename__ = "co_teachers"

    class_id: Mapped[int] = owned_by("classes", primary_key=True)
    teacher_id: Mapped[int] = owned_by("teachers", primary_key=True, index=True)


class Student(Guessable, HeldToLevels, Base):
    """A range of levels of their own takes the place of their class's."""

    __tablename__ = "students"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    class_id: Mapped[int] = owned_by("classes", index=True)
    first: Mapped[str]
    last: Mapped[str]
    label: Mapped[str]
    """The first name, and just enough more to tell it from a classmate's."""
    animal: Mapped[str]
    color: Mapped[int]
    look: Mapped[str | None]
    own_language: Mapped[str | None]
    supports: Mapped[str] = mapped_column(server_default="")
    """The settings that the teacher has turned on for them, with spaces between."""
    password: Mapped[str]
    """The name of a picture. It is not hashed, because the teacher reads it out."""
    link_token: Mapped[str] = mapped_column(unique=True)
    school_key: Mapped[str | None] = mapped_column(index=True, unique=True)
    """A keyed hash of the school's own id for them. The id itself is never stored."""
    listed_as: Mapped[str | None]
    """A keyed hash of their name in the school's last file, which tells its renaming from a teacher's."""

    school_class: Mapped[SchoolClass] = relationship(back_populates="students")

    @property
    def name(self) -> str:
        return full_name(self.first, self.last)

    @property
    def language(self) -> str:
        return self.own_language or self.school_class.language

    @classmethod
    def language_column(cls) -> ColumnElement[str]:
        """`language`, for a query that joins their class."""
        return func.coalesce(cls.own_language, SchoolClass.language).label("language")


class FormerStudent(Base):
    """A child who was in this class, and is now in another. What they did here stays in its reports."""

    __tablename__ = "former_students"

    class_id: Mapped[int] = owned_by("classes", primary_key=True)
    student_id: Mapped[int] = owned_by("students", primary_key=True, index=True)
    moved_at: Mapped[datetime | None]
    """None for a move that was made before moves were recorded."""
    moved_by_id: Mapped[int | None] = mapped_column(ForeignKey("teachers.id", ondelete="SET NULL"))

    school_class: Mapped[SchoolClass] = relationship(back_populates="former", viewonly=True)
    student: Mapped[Student] = relationship(lazy="joined", viewonly=True)
    moved_by: Mapped[Teacher | None] = relationship(viewonly=True)


class Tablet(Base):
    """One browser's sign-in for students. Deleting the row ends it."""

    __tablename__ = "tablets"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[Id]
    token: Mapped[str] = mapped_column(unique=True)
    class_id: Mapped[int] = owned_by("classes", index=True)
    signed_in_at: Mapped[datetime] = mapped_column(default=now, index=True)


class Seat(Base):
    """A student who is signed in on a tablet."""

    __tablename__ = "seats"

    tablet_id: Mapped[int] = owned_by("tablets", primary_key=True)
    student_id: Mapped[int] = owned_by("students", primary_key=True, index=True)
