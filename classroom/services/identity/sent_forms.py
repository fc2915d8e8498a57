"""Remembers the forms that teachers have sent, so that every worker knows a second send from a first."""

import time
from datetime import timedelta

from sqlalchemy import delete, insert, select, update

from classroom.store.db import now
from classroom.store.engine import NO_CLASS, reading, roll_back, writing
from classroom.store.models import SentForm

REMEMBERED_FOR = timedelta(days=1)
SECONDS_TO_WAIT = 10.0
_SECONDS_BETWEEN_LOOKS = 0.05


class Unfinished(Exception):
    """An earlier send is still being acted on, or its worker stopped before it could say how it ended."""


def claim(teacher_id: int, digest: str) -> str | None:
    """None if this send is the one to act on: the caller must then `finish` or `release` it.

    Otherwise the address that the first send led to, for which it waits. Raises `Unfinished`.
    """
    give_up_at = time.monotonic() + SECONDS_TO_WAIT
    earlier = select(SentForm.led_to).where(
        SentForm.digest == digest, SentForm.sent_at >= now() - REMEMBERED_FOR
    )
    while True:
        roll_back()
        if (sent := reading().execute(earlier).first()) is None:
            if _is_first(teacher_id, digest):
                return None
        elif sent.led_to:
            return str(sent.led_to)
        if time.monotonic() >= give_up_at:
            raise Unfinished
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def finish(digest: str, led_to: str) -> None:
    with writing(NO_CLASS) as connection:
        connection.execute(update(SentForm).filter_by(digest=digest).values(led_to=led_to))


def release(digest: str) -> None:
    """For a form that changed nothing, and so may be sent again."""
    with writing(NO_CLASS) as connection:
        connection.execute(delete(SentForm).filter_by(digest=digest))


def _is_first(teacher_id: int, digest: str) -> bool:
    with writing(NO_CLASS) as connection:
        connection.execute(delete(SentForm).where(SentForm.sent_at < now() - REMEMBERED_FOR))
        if connection.scalar(select(SentForm.digest).filter_by(digest=digest)):
            return False
        connection.execute(insert(SentForm).values(digest=digest, teacher_id=teacher_id))
    return True
