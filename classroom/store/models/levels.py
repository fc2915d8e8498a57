"""What is kept about children's levels."""

from datetime import datetime

from sqlalchemy import BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from classroom.store.db import Base, Id, owned_by


class LearnerRow(Base):
    """A summary of a child's tries and level choices. Delete it, and it is built again from them."""

    __tablename__ = "learners"

    student_id: Mapped[int] = owned_by("students", primary_key=True)
    last_try: Mapped[int] = mapped_column(BigInteger)
    """The id of the last one that it takes in."""
    time_zone: Mapped[str]
    """The one in which its days were counted."""
    format: Mapped[int]
    summary: Mapped[str]


class LevelChoice(Base):
    """A teacher moved a child to this level."""

    __tablename__ = "level_choices"

    id: Mapped[Id]
    student_id: Mapped[int] = owned_by("students", index=True)
    after_try: Mapped[int] = mapped_column(BigInteger)
    """The id of the latest try of any child at the time."""
    level: Mapped[str]
    time: Mapped[datetime]


class LevelBounds(Base):
    """The levels at which a child started and was held, from one try on. With these, a summary is rebuilt as it was."""

    __tablename__ = "level_bounds"

    id: Mapped[Id]
    student_id: Mapped[int] = owned_by("students", index=True)
    after_try: Mapped[int] = mapped_column(BigInteger)
    start: Mapped[str]
    lowest: Mapped[str | None]
    highest: Mapped[str | None]
