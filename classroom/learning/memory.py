"""What is kept of a child's answers to one question: how well it is known, and when it is next due."""

from enum import StrEnum
from statistics import median
from typing import NamedTuple

DAYS_TO_KNOW, DAYS_TO_BE_FLUENT = 2, 3
FLUENT_MS = 4000
FADES_AFTER = 60
_RIGHTS_AFTER_A_MISS = 2
# By the days running on which it was right. The last is short of `FADES_AFTER`.
_DAYS_TO_WAIT = (1, 1, 3, 7, 16, 35, 55)


class Knowledge(StrEnum):
    NOT_SEEN = "not-seen"
    LEARNING = "learning"
    KNOWN = "known"
    FLUENT = "fluent"
    FADING = "fading"
    SLOW = KNOWN
    """Its released name."""


class Memory(NamedTuple):
    """Days are the teacher's, as `date.toordinal` numbers them."""

    day: int = 0
    """When it last came up."""
    run: int = 0
    """The days running, of those on which it came up, with no miss."""
    owed: int = 0
    """Right answers still wanted since its last miss, before it is left until another day."""
    tries: int = 0
    right: int = 0
    times: tuple[int | None, ...] = ()
    """The milliseconds of the first answer on each of the run's last days."""

    def after(self, day: int, is_right: bool, ms: int | None) -> "Memory":
        """A miss counts whenever it happens. A success counts once a day, and not on a day with a miss."""
        if not is_right:
            return Memory(day, 0, _RIGHTS_AFTER_A_MISS, self.tries + 1, self.right)
        if self.tries and day == self.day:
            return Memory(day, self.run, max(0, self.owed - 1), self.tries + 1, self.right + 1, self.times)
        times = (*self.times, ms)[-DAYS_TO_BE_FLUENT:]
        return Memory(day, self.run + 1, 0, self.tries + 1, self.right + 1, times)

    def knowledge(self, today: int, *, is_timed: bool = True) -> Knowledge:
        if not self.tries:
            return Knowledge.NOT_SEEN
        if self.run < DAYS_TO_KNOW:
            return Knowledge.LEARNING
        if today - self.day >= FADES_AFTER:
            return Knowledge.FADING
        times = [ms for ms in self.times if ms is not None]
        is_quick = not is_timed or (2 * len(times) > DAYS_TO_BE_FLUENT and median(times) <= FLUENT_MS)
        return Knowledge.FLUENT if self.run >= DAYS_TO_BE_FLUENT and is_quick else Knowledge.KNOWN

    def is_known(self, today: int) -> bool:
        """Fluently or not."""
        return self.run >= DAYS_TO_KNOW and today - self.day < FADES_AFTER

    def is_due(self, today: int) -> bool:
        """Also if it was last asked by a clock that ran ahead."""
        return not 0 <= today - self.day < self.days_to_wait

    @property
    def days_to_wait(self) -> int:
        """From `day` until it is due. What has never been missed was known beforehand, and waits longer."""
        rung = self.run + (self.right == self.tries)
        return 0 if self.owed else _DAYS_TO_WAIT[min(rung, len(_DAYS_TO_WAIT) - 1)]


UNSEEN = Memory()
