"""What has been done once, and must not be done again."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from classroom.store.db import Base, now, owned_by


class SentForm(Base):
    """A teacher's form that is being acted on, or has been."""

    __tablename__ = "sent_forms"

    digest: Mapped[str] = mapped_column(primary_key=True)
    teacher_id: Mapped[int] = owned_by("teachers", index=True)
    sent_at: Mapped[datetime] = mapped_column(default=now)
    led_to: Mapped[str | None]
    """The address that it redirected to. None until it is done."""


class NextClass(Base):
    """The class that was started as the next year's of another."""

    __tablename__ = "next_classes"

    class_id: Mapped[int] = owned_by("classes", primary_key=True)
    next_id: Mapped[int] = owned_by("classes", index=True)
