"""The few things in a class's recent work that are worth acting on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, zip_longest

from classroom.game.formula import Sign
from classroom.game.question import Source
from classroom.learning import figures
from classroom.learning.facts import TABLES, Fact, Facts, facts_in
from classroom.learning.figures import TOO_HARD_BELOW, Accuracy
from classroom.learning.habits import Habits
from classroom.learning.levels.level import OWN_LEVEL
from classroom.learning.record import Calculation

MOST = 5
WEAK_BELOW = figures.WEAK_BELOW
_LEAST_FOR_TABLE = 5
_LEAST_FOR_OPERATION = 10
_READY_FROM, _LEAST_FOR_READY = 0.95, 30
_LATEST_AT_LEVEL = 40
_HARDEST = 8
_LEAST_TRIES, _LEAST_MISSES = 4, 2

_Operations = Mapping[Fact, list[bool]]
"""Whether each was right, each time that it came up."""


class Kind(StrEnum):
    TABLES = "tables"
    OPERATION = "operation"
    TWO_STEP = "two-step"
    LEVEL = "level"
    GUESSING = "guessing"
    PATTERN = "pattern"
    AVOIDS = "avoids"
    READY = "ready"


@dataclass(frozen=True)
class Advice:
    kind: Kind
    student_ids: list[int]
    evidence: Accuracy
    """So many out of so many; what is counted depends on the kind."""
    about: str = ""
    """A sign, or a cause of mistakes."""
    tables: tuple[int, ...] = ()
    preset: str | None = None
    """What to play next, which is `OWN_LEVEL`. None where the teacher had better look at the children's answers."""

    @property
    def wants_practice_dice(self) -> bool:
        """A level chooses its own questions."""
        return self.kind in (Kind.TABLES, Kind.OPERATION) and self.preset != OWN_LEVEL


def advice_for(facts: Mapping[int, Facts], habits: Mapping[int, Habits]) -> list[Advice]:
    """The strongest of each kind first, so that one kind does not crowd out the rest. Good news comes last."""
    # A guesser's misses say nothing about what they know.
    careful = {student: own.calculations for student, own in facts.items() if not habits[student].guessed}
    kinds = [
        sorted(kind, key=lambda advice: (-len(advice.student_ids), -advice.evidence.questions))
        for kind in (
            _weak_facts(careful),
            _level_too_hard(careful),
            _two_step(habits),
            _guessing(habits),
            _patterns(habits),
            _avoiding(habits),
        )
    ]
    needs = [advice for rank in zip_longest(*kinds) for advice in rank if advice]
    return [*needs, *_ready(facts, habits)][:MOST]


def hardest(everyones: Iterable[Facts]) -> list[tuple[Fact, Accuracy]]:
    """A fact and its turn-around are one."""
    counts: dict[Fact, list[int]] = defaultdict(lambda: [0, 0])
    for facts in everyones:
        for fact, evidence in facts.evidence.items():
            pair = counts[fact.usual]
            pair[0] += sum(each.is_right for each in evidence)
            pair[1] += len(evidence)
    missed = [
        (f, Accuracy(r, n)) for f, (r, n) in counts.items() if n >= _LEAST_TRIES and n - r >= _LEAST_MISSES
    ]
    # Counting in a few right answers keeps a fact that was hardly asked from topping the list.
    return sorted(missed, key=lambda pair: (pair[1].right + 4) / (pair[1].questions + 5))[:_HARDEST]


def _together(
    kind: Kind, evidence: Mapping[int, Accuracy], about: str = "", preset: str | None = None
) -> Iterator[Advice]:
    if evidence:
        yield Advice(kind, list(evidence), sum(evidence.values(), Accuracy()), about, preset=preset)


def _is_weak(accuracy: Accuracy, least: int) -> bool:
    return accuracy.questions >= least and accuracy.share < WEAK_BELOW


def _accuracy(rights: Iterable[bool]) -> Accuracy:
    listed = list(rights)
    return Accuracy(sum(listed), len(listed))


def _operations_in(work: Iterable[Calculation]) -> dict[Sign, dict[Fact, list[bool]]]:
    """A right reading counts for all its parts. A wrong one counts against each part that is then missed."""
    found: dict[Sign, dict[Fact, list[bool]]] = {sign: defaultdict(list) for sign in Sign}
    for each in (each for each in work if each.is_expected):
        parts = facts_in(each.first.question)
        if not each.first.right and len(parts) > 1:
            parts = tuple({facts_in(later.part)[0] for later in each.later if later.part and not later.right})
        for part in parts:
            found[part.sign][part].append(each.first.right)
    return found


def _weak_facts(work: Mapping[int, list[Calculation]]) -> Iterator[Advice]:
    everyones = {student: _operations_in(own) for student, own in work.items()}
    for sign in Sign:
        operations = {student: own[sign] for student, own in everyones.items()}
        tables = _weak_tables(operations, sign) if sign.binds_tightly else None
        if tables:
            yield tables
        counts = {student: _accuracy(chain(*own.values())) for student, own in operations.items()}
        weak = {
            student: accuracy
            for student, accuracy in counts.items()
            if _is_weak(accuracy, _LEAST_FOR_OPERATION) and not (tables and student in tables.student_ids)
        }
        yield from _together(Kind.OPERATION, weak, sign, OWN_LEVEL)


def _weak_tables(facts: Mapping[int, _Operations], sign: Sign) -> Advice | None:
    """The table that most children miss, with a second if most of those children miss that too."""
    tabled = {
        student: [(fact.tables, rights) for fact, rights in own.items()] for student, own in facts.items()
    }

    def accuracy(student: int, tables: set[int]) -> Accuracy:
        return _accuracy(chain(*(rights for its_tables, rights in tabled[student] if its_tables & tables)))

    weak = {
        table: {each for each in facts if _is_weak(accuracy(each, {table}), _LEAST_FOR_TABLE)}
        for table in TABLES
    }
    first = max(weak, key=lambda table: len(weak[table]))
    second = max(weak.keys() - {first}, key=lambda table: len(weak[table] & weak[first]))
    tables = {first, second} if 2 * len(weak[first] & weak[second]) > len(weak[first]) else {first}
    students = sorted(each for each in weak[first] if _is_weak(accuracy(each, tables), _LEAST_FOR_OPERATION))
    if not students:
        return None
    evidence = sum((accuracy(each, tables) for each in students), Accuracy())
    return Advice(Kind.TABLES, students, evidence, sign, tuple(sorted(tables)), OWN_LEVEL)


def _level_too_hard(work: Mapping[int, list[Calculation]]) -> Iterator[Advice]:
    latest = {
        student: _accuracy(
            [each.first.right for each in own if each.first.level and not each.is_beyond_level][
                -_LATEST_AT_LEVEL:
            ]
        )
        for student, own in work.items()
    }
    return _together(
        Kind.LEVEL,
        {
            each: a
            for each, a in latest.items()
            if a.questions == _LATEST_AT_LEVEL and a.share < TOO_HARD_BELOW
        },
    )


def _two_step(habits: Mapping[int, Habits]) -> Iterator[Advice]:
    weak = {
        each: own.two_step.accuracy
        for each, own in habits.items()
        if own.two_step.is_weak and not own.guessed
    }
    return _together(Kind.TWO_STEP, weak)


def _guessing(habits: Mapping[int, Habits]) -> Iterator[Advice]:
    return _together(
        Kind.GUESSING,
        {each: Accuracy(own.guessed, own.calculations) for each, own in habits.items() if own.guessed},
    )


def _patterns(habits: Mapping[int, Habits]) -> Iterator[Advice]:
    by_cause: dict[str, dict[int, Accuracy]] = defaultdict(dict)
    for student, own in habits.items():
        for pattern in own.patterns:
            by_cause[pattern.cause][student] = Accuracy(len(pattern.examples), pattern.out_of)
    for cause, evidence in by_cause.items():
        yield from _together(Kind.PATTERN, evidence, cause)


def _avoiding(habits: Mapping[int, Habits]) -> Iterator[Advice]:
    for sign in Sign:
        picks = {
            s: Accuracy(a.picked, a.choices)
            for s, own in habits.items()
            for a in own.avoided
            if a.sign is sign
        }
        yield from _together(Kind.AVOIDS, picks, sign, OWN_LEVEL)


def _ready(facts: Mapping[int, Facts], habits: Mapping[int, Habits]) -> Iterator[Advice]:
    """Judged on the teacher's variants. A child who has since gone on to their own level has something harder."""
    ready = {}
    for student, own in facts.items():
        firsts = [each.first for each in own.calculations]
        accuracy = _accuracy(each.right for each in firsts if not each.level and each.source == Source.ROLL)
        is_easy = accuracy.questions >= _LEAST_FOR_READY and accuracy.share >= _READY_FROM
        if is_easy and not (
            habits[student].avoided or any(each.level for each in firsts[-_LEAST_FOR_READY:])
        ):
            ready[student] = accuracy
    return _together(Kind.READY, ready, preset=OWN_LEVEL)
