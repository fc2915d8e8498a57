"""Accuracy and scores, each defined once for pages and exports alike. docs/measures.md gives the rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from classroom.game.codec import fingerprint
from classroom.game.formula import Sign
from classroom.game.question import Skill
from classroom.game.variant import Variant
from classroom.learning.checks import is_check
from classroom.learning.levels.learner import PLACING
from classroom.learning.levels.level import OWN_LEVEL
from classroom.learning.measures.growth import Count, Growth, by_kind, growth_over

ENOUGH_TO_TELL = 10
WEAK_BELOW = 0.7
TOO_HARD_BELOW = 0.6
"""For what a child is learning at their own level, where misses are expected."""
AT_LEVELS = (OWN_LEVEL, PLACING)
"""What the games of all the levels are counted under, in place of a fingerprint each."""


@lru_cache(maxsize=1024)
def counted_under(variant: Variant) -> str:
    """Levels' scores are never compared, and a line for each of their boxes would swamp a report."""
    if variant.level and is_check(variant.level):
        return variant.level
    if variant.level:
        return PLACING if variant.level == PLACING else OWN_LEVEL
    return fingerprint(variant)


@dataclass(frozen=True)
class Accuracy:
    """Right first tries over questions."""

    right: int = 0
    questions: int = 0

    def __add__(self, other: "Accuracy") -> "Accuracy":
        return Accuracy(self.right + other.right, self.questions + other.questions)

    @property
    def share(self) -> float:
        return self.right / self.questions if self.questions else 0.0

    @property
    def percent(self) -> int:
        """Rounded, but 100 only if every one was right, and 0 only if none was."""
        rounded = int(100 * self.share + 0.5)
        return min(max(rounded, 1), 99) if 0 < self.right < self.questions else rounded

    @property
    def is_enough(self) -> bool:
        return self.questions >= ENOUGH_TO_TELL


@dataclass
class Scores:
    """Of finished games on one variant."""

    games: int = 0
    shut: int = 0
    spread: Counter[int] = field(default_factory=Counter)
    """How often each score came. A duel has none, and those of practice dice are left out."""

    @property
    def best(self) -> int | None:
        return min(self.spread, default=None)

    @property
    def mean(self) -> float | None:
        return (
            sum(score * count for score, count in self.spread.items()) / self.spread.total()
            if self.spread
            else None
        )


@dataclass
class Figures:
    """For one student, or for several together."""

    skills: dict[Skill, Accuracy] = field(default_factory=lambda: dict.fromkeys(Skill, Accuracy()))
    signs: dict[Sign, Accuracy] = field(default_factory=lambda: dict.fromkeys(Sign, Accuracy()))
    scores: dict[str, Scores] = field(default_factory=dict)
    """By the variant's fingerprint."""
    placing: int = 0
    """The calculations that were asked to find a level. They count under no operation."""

    @property
    def arithmetic(self) -> Accuracy:
        return self.skills[Skill.CALCULATE]

    @property
    def questions(self) -> int:
        return sum(accuracy.questions for accuracy in self.skills.values())

    @property
    def games(self) -> int:
        return sum(scores.games for scores in self.scores.values())

    @property
    def shut(self) -> int:
        return sum(scores.shut for scores in self.scores.values())

    def count_questions(self, skill: Skill, signs: Iterable[str], accuracy: Accuracy) -> None:
        self.skills[skill] += accuracy
        for sign in signs:
            self.signs[Sign(sign)] += accuracy

    def include(self, other: "Figures") -> None:
        """For one child's work in several classes."""
        self.skills = {skill: each + other.skills[skill] for skill, each in self.skills.items()}
        self.signs = {sign: each + other.signs[sign] for sign, each in self.signs.items()}
        self.placing += other.placing
        for variant, more in other.scores.items():
            own = self.scores.get(variant, Scores())
            self.scores[variant] = Scores(
                own.games + more.games, own.shut + more.shut, own.spread + more.spread
            )

    def count_games(self, variant: str, score: int | None, is_fair: bool, count: int) -> None:
        scores = self.scores.get(variant) or self.scores.setdefault(variant, Scores())
        scores.games += count
        scores.shut += count * (score == 0)
        if is_fair and score is not None:
            scores.spread[score] += count


@dataclass
class Results:
    together: Figures = field(default_factory=Figures)
    by_student: defaultdict[int, Figures] = field(default_factory=lambda: defaultdict(Figures))
    last_played: dict[int, int] = field(default_factory=dict)
    """The minute of each student's latest question."""
    last_in_game: dict[int, int] = field(default_factory=dict)
    """The same, leaving out checks. A child who only took one has not played."""

    def others_than(self, student_ids: Iterable[int]) -> int:
        """How many other students' answers are counted."""
        return len(self.last_played.keys() - student_ids)

    @property
    def variants(self) -> list[str]:
        """The fingerprints of those with a finished game, the most played first."""
        return sorted(self.together.scores, key=lambda key: (-self.together.scores[key].games, key))

    @property
    def scored(self) -> list[str]:
        """Of `variants`, those that a teacher set."""
        return [key for key in self.variants if key not in AT_LEVELS]


@dataclass(frozen=True)
class Weekly:
    """Arithmetic accuracy by student, week, variant and operations."""

    counts: defaultdict[int, list[Count]]

    def growth(self, student_id: int | None = None) -> Growth:
        """The class's growth compares each child only with themselves.

        At a child's own level the questions are chosen to hold accuracy steady, so those are left out. Where
        they are most of the work, the rest is not given as its trend.
        """
        asked: list[list[Count]] = []
        lead_of_levels = 0
        for who in self.counts if student_id is None else [student_id]:
            for kind, listed in by_kind(self.counts[who]).items():
                questions = sum(each.questions for each in listed)
                if kind[0] in AT_LEVELS:
                    lead_of_levels += questions
                else:
                    lead_of_levels -= questions
                    asked.append(listed)
        return Growth(is_at_own_level=True) if lead_of_levels > 0 else growth_over(asked)

    @cached_property
    def by_variant(self) -> dict[str, dict[int, Accuracy]]:
        """The most asked first."""
        sums: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(lambda: [0, 0]))
        for own in self.counts.values():
            for kind, week, right, questions in own:
                pair = sums[kind[0]][week]
                pair[0] += right
                pair[1] += questions
        ranked = sorted(sums, key=lambda variant: (-sum(pair[1] for pair in sums[variant].values()), variant))
        return {
            variant: {week: Accuracy(*pair) for week, pair in sums[variant].items()} for variant in ranked
        }

    def totals(self) -> dict[int, Accuracy]:
        totals: dict[int, Accuracy] = defaultdict(Accuracy)
        for weeks in self.by_variant.values():
            for week, accuracy in weeks.items():
                totals[week] += accuracy
        return totals
