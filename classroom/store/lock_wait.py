"""How long a write waits for its lock.

While writes keep being refused, the wait counts from when the first of them asked. If it began afresh for each, a
lock that another program keeps would soon have every thread of the server waiting.
"""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from classroom.store import faults

SECONDS_TO_WAIT = 5.0
# Enough to get a lock that has been let go, and is now only as busy as usual.
_SECONDS_AT_LEAST = 0.25
# Tablets send an action again within two seconds.
_SECONDS_REMEMBERED = 3.0


class _Refusals(NamedTuple):
    first_asked: float
    last_refused: float


_refused: dict[Hashable, _Refusals] = {}


@contextmanager
def waiting_for(lock: Hashable, seconds: float | None = None) -> Iterator[Callable[[], float]]:
    """Around the taking of a lock. Gives the call that says how many seconds are left to wait, which may be 0.

    `seconds` is for a write that can be left for later. Its refusals shorten only the waits of others like it.
    """
    asked, key = time.monotonic(), (lock, seconds)
    most, least = (
        (SECONDS_TO_WAIT, min(_SECONDS_AT_LEAST, SECONDS_TO_WAIT)) if seconds is None else (seconds, 0)
    )

    def first_asked() -> float:
        earlier = _refused.get(key)
        is_recent = earlier is not None and asked - earlier.last_refused < _SECONDS_REMEMBERED
        return min(asked, earlier.first_asked) if earlier and is_recent else asked

    try:
        yield lambda: max(0.0, max(first_asked() + most, asked + least) - time.monotonic())
    except faults.ERRORS as error:
        if faults.fault_of(error) is faults.Fault.BUSY:
            _refused[key] = _Refusals(first_asked(), time.monotonic())
        raise
    _refused.pop(key, None)
