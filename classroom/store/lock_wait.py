"""How long a write waits for its lock.

The wait counts from when the lock was first found taken. If it began afresh for each request, a lock that another
program keeps would leave every thread of the server waiting its turn to wait.
"""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from classroom.store import faults

SECONDS_TO_WAIT = 5.0
_SECONDS_REMEMBERED = 10.0


class _Refusals(NamedTuple):
    first_asked: float
    last_refused: float


_refused: dict[Hashable, _Refusals] = {}


@contextmanager
def waiting_for(lock: Hashable, seconds: float) -> Iterator[Callable[[], float]]:
    """Around the taking of a lock. Gives the call that says how many seconds are left to wait, which may be 0."""
    asked = time.monotonic()

    def first_asked() -> float:
        earlier = _refused.get(lock)
        is_recent = earlier is not None and asked - earlier.last_refused < _SECONDS_REMEMBERED
        return min(asked, earlier.first_asked) if earlier and is_recent else asked

    try:
        yield lambda: max(0.0, first_asked() + seconds - time.monotonic())
    except faults.ERRORS as error:
        if faults.fault_of(error) is faults.Fault.BUSY:
            _refused[lock] = _Refusals(first_asked(), time.monotonic())
        raise
    _refused.pop(lock, None)
