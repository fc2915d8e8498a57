"""What is kept of a child's answers to one question: how well it is known, and when it is next due."""

from enum import StrEnum
from statistics import median
from typing import NamedTuple

DAYS_TO_KNOW, DAYS_TO_BE_FLUENT = 2, 3
FLUENT_MS = 4000
FADES_AFTER = 60
_RIGHTS_AFTER_A_MISS = 2
# In days. The last is short of `FADES_AFTER`.
_WAITS = (1, 2, 3, 4, 5, 7, 9, 12, 18, 27, 40, 55)
_WAIT_IF_IT_WAS_KNOWN = 7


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
    days_missed: int = 0
    was_known: bool = False
    """It was right and quick at first sight, and has never been missed."""
    wait: int = 0
    """The days from `day` until it is due: the next step beyond the longest gap that it has lasted."""
    times: tuple[int | None, ...] = ()
    """The milliseconds of the first answer on each of the run's last days."""

    def after(self, day: int, is_right: bool, ms: int | None) -> "Memory":
        """A miss counts whenever it happens. A success counts once a day, and not on a day with a miss."""
        tries, right = self.tries + 1, self.right + is_right
        if not is_right:
            is_first_today = day != self.day or self.run > 0 or not self.tries
            return Memory(day, 0, _RIGHTS_AFTER_A_MISS, tries, right, self.days_missed + is_first_today)
        if not self.tries:
            was_known = ms is not None and ms <= FLUENT_MS
            return Memory(day, 1, 0, 1, 1, 0, was_known, _WAIT_IF_IT_WAS_KNOWN if was_known else 1, (ms,))
        if day == self.day:
            owed = max(0, self.owed - 1)
            return self._replace(owed=owed, tries=tries, right=right, wait=self.wait or int(not owed))
        # One success after a long holiday may be luck.
        gap = min(day - self.day, 2 * self.wait + 1) if self.run else 0
        wait = next((each for each in _WAITS if each > gap * (1.5 if self.was_known else 1)), _WAITS[-1])
        times = (*self.times, ms)[-DAYS_TO_BE_FLUENT:]
        return Memory(
            day,
            self.run + 1,
            0,
            tries,
            right,
            self.days_missed,
            self.was_known,
            max(1, self.wait, wait),
            times,
        )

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
        return not 0 <= today - self.day < self.wait


UNSEEN = Memory()
