"""How long a match has waited for a child. Only time in which they could have acted counts.

A pause, a start of the server, a sleeping laptop, a change of its clock and a locked database each start every wait
afresh. Each worker knows for itself when it was last interrupted, and one that was can only make a wait longer.
"""

import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NoReturn

from classroom.store.db import now

COMPUTER_PACE = timedelta(seconds=1.5)
PATIENCE = timedelta(seconds=90)
"""How long a match stands still before it goes on without whoever it is waiting for."""
PATIENCE_FOR_ABSENT = timedelta(seconds=30)
OUTSIDERS_PATIENCE = 4 * PATIENCE
"""How long a match must have stood still before someone who is not in it may give it up."""

_SECONDS_BETWEEN_LOOKS = 1
_GAP = timedelta(seconds=5)
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass
class _Worker:
    interrupted_at: datetime = _LONG_AGO
    set_back_at: datetime = _LONG_AGO
    looked_at: datetime | None = None
    """None where nothing watches the clock, as in a command."""


_worker = _Worker()


def interrupt() -> None:
    _worker.interrupted_at = now()


def watch_the_clock() -> NoReturn:
    """For a thread of a server. Time that passes unseen was slept through, or is a change of the clock."""
    while True:
        look_at_the_clock()
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def look_at_the_clock() -> None:
    last, at = _worker.looked_at, now()
    if last and abs(at - last) > _GAP:
        _worker.interrupted_at = at
        if at < last:
            _worker.set_back_at = at
    _worker.looked_at = at


def counts_from(since: datetime, at: datetime, paused_until: datetime | None = None) -> datetime:
    """When a wait began that by the clock began at `since`. During a pause, that is `at`."""
    if _worker.looked_at:
        # After a sleep, a request may well run before the thread does.
        look_at_the_clock()
    _worker.interrupted_at = min(_worker.interrupted_at, now())
    return min(at, max(since, _worker.interrupted_at, paused_until or since))


def is_due(due_at: datetime | None, at: datetime) -> bool:
    """Also if the clock has been set back, so that the time is worked out again."""
    if due_at is None:
        return False
    return due_at <= at or due_at - at > PATIENCE + _GAP or timedelta() <= at - _worker.set_back_at < _GAP


def was_unwatched(due_at: datetime, at: datetime) -> bool:
    """A tablet that asks this late was cut off or asleep, and the tablet that it waits for may have been too."""
    return at - due_at >= PATIENCE_FOR_ABSENT
