"""Finding a child's level from their answers so far, in any game.

Each level is taken in turn to be theirs, and weighed by how well that explains the answers: a child mostly gets the
questions of earlier levels right, some of their own level's, and few of later ones'.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from math import exp, log

from classroom.game.formula import Sign
from classroom.learning.levels.path import HOME, LEVELS

Outcomes = tuple[int, int, int]
"""Counts of answers: right and quick, right and slow, and missed."""

_EARLIER, _OWN, _LATER = (0.62, 0.30, 0.08), (0.22, 0.26, 0.52), (0.04, 0.11, 0.85)
_TIMED = [[log(one / other) for one, other in zip(each, _LATER, strict=True)] for each in (_EARLIER, _OWN)]
_UNTIMED = [[0, log((1 - each[2]) / (1 - _LATER[2])), log(each[2] / _LATER[2])] for each in (_EARLIER, _OWN)]
_QUICK_MS_A_STEP = 5000
# So that one level, such as a gap far below a child's own, cannot outweigh all the others.
_MOST_ANSWERS_A_LEVEL = 4
_LEVELS_OF_DOUBT = 7
_SURE_FROM = 0.95


def _tells(question: str) -> bool:
    """A child can get `7 × 1` or `7 ÷ 7` right and know nothing else of the sevens."""
    words = question.split()
    return not (
        len(words) == 3
        and words[1] in (Sign.MULTIPLY, Sign.DIVIDE)
        and ("1" in words or (words[1] == Sign.DIVIDE and words[0] == words[2]))
    )


TELLING = tuple(
    tuple(each for each in level.questions if HOME[each] == index and _tells(each))
    for index, level in enumerate(LEVELS)
)
"""For each level, the questions that tell it from the levels before it."""


@dataclass(frozen=True)
class Search:
    """Levels are indexes into `LEVELS`."""

    start: int
    lowest: int
    highest: int
    outcomes: Mapping[int, Outcomes]

    def after(self, answers: Iterable[tuple[str, bool, int | None]]) -> "Search":
        """Each is a question in its usual form, whether it was right, and the milliseconds that it took."""
        outcomes = dict(self.outcomes)
        for question, is_right, ms in answers:
            if question in HOME and _tells(question):
                is_quick = ms is not None and ms <= _QUICK_MS_A_STEP * max(1, question.count(" ") // 2)
                quick, slow, missed = outcomes.get(HOME[question], (0, 0, 0))
                outcomes[HOME[question]] = (
                    quick + (is_right and is_quick),
                    slow + (is_right and not is_quick),
                    missed + (not is_right),
                )
        return replace(self, outcomes=outcomes)

    @cached_property
    def middle(self) -> int:
        """The child is as likely to be above it as below, so that its questions tell the most."""
        if not self.outcomes:
            return self._in_range(self.start)
        return self._in_range(
            next(index for index, share in enumerate(accumulate(self._chances)) if share >= 0.5)
        )

    @property
    def level(self) -> int:
        """The best guess, which never lies beyond what their grade or their right answers suggest."""
        shown = (index + 1 for index, (quick, slow, _missed) in self.outcomes.items() if quick or slow)
        return self._in_range(min(self.middle, max([self.start, *shown])))

    @property
    def is_sure(self) -> bool:
        """To within a level."""
        first = 0 if self.middle == self.lowest else self.middle - 1
        last = len(LEVELS) if self.middle == self.highest else self.middle + 2
        return sum(self._chances[first:last]) >= _SURE_FROM

    @cached_property
    def _chances(self) -> list[float]:
        # One who is never quick may be slow at typing, and not at the facts.
        if_earlier, if_own = (
            _TIMED if any(quick for quick, _slow, _missed in self.outcomes.values()) else _UNTIMED
        )
        scores, earlier = [], 0.0
        for index in range(len(LEVELS)):
            scores.append(earlier - abs(index - self.start) / _LEVELS_OF_DOUBT)
            if counts := self.outcomes.get(index):
                weight = min(1, _MOST_ANSWERS_A_LEVEL / sum(counts))
                scores[-1] += weight * _weighed(counts, if_own)
                earlier += weight * _weighed(counts, if_earlier)
        best = max(scores)
        weights = [exp(score - best) for score in scores]
        total = sum(weights)
        return [each / total for each in weights]

    def _in_range(self, index: int) -> int:
        return max(self.lowest, min(index, self.highest))


def _weighed(counts: Outcomes, weights: list[float]) -> float:
    return counts[0] * weights[0] + counts[1] * weights[1] + counts[2] * weights[2]
