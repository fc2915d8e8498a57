"""A game for home, made of one child's own facts, and one strategy for them.

Each face of an ordinary die stands for a question, and each question's answer is a tile. A player rolls two dice,
works out both questions, and covers one of the answers. So each question comes up in 11 turns of 36.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import NamedTuple

from classroom.game.message import Message
from classroom.game.reading import as_asked
from classroom.learning.facts import Fact, Facts, Knowledge, facts_in, is_fact
from classroom.learning.families.at_home import PLACE
from classroom.learning.help.strategies import Strategy, for_question
from classroom.learning.levels.level import usual_form, value_of
from classroom.learning.levels.path import INDEX, LEVELS

FACES = 6
MOST_TO_WORK_ON, MOST_BY_HEART = 4, 3
"""The other faces are easier, so that a game is not all uphill."""
_FIRST_SUMS = INDEX["one-more"]
_MOST_STEPS = 3
_LOOKED_AT = 24


class Question(NamedTuple):
    text: str
    is_missing: bool = False

    @property
    def asked(self) -> str:
        """As the child meets it in class."""
        return as_asked(self.text, self.is_missing)

    @property
    def answer(self) -> int:
        return value_of(self.text)

    @property
    def answered(self) -> str:
        return (
            self.asked.replace("?", str(self.answer)) if self.is_missing else f"{self.text} = {self.answer}"
        )


@dataclass(frozen=True)
class Example:
    """A strategy, worked through."""

    question: Question
    hint: Message
    steps: list[str]
    """Either equations, or the numbers that are counted."""
    also_for: list[Question]
    skips: bool = False
    """Some equations that are like the others are left out, before the last."""

    @property
    def is_counted(self) -> bool:
        return bool(self.steps) and self.steps[-1].isdecimal()


@dataclass(frozen=True)
class HomeGame:
    learning: list[Question]
    knows: list[Question]
    questions: list[Question]
    """For the faces from 1 to 6. They include all of `learning` and `knows`."""
    example: Example

    @property
    def tiles(self) -> list[int]:
        return sorted(each.answer for each in self.questions)

    @property
    def is_counting(self) -> bool:
        """Each face stands for its own dots."""
        return self.questions[0].text.isdecimal()


def game_of(facts: Facts, learning: Sequence[Fact], knows: Sequence[Fact], level: str) -> HomeGame:
    """It takes a few of each list, from the front. `level` has the hardest questions that may fill the other faces."""
    hard = [_question(facts, fact) for fact in learning[:MOST_TO_WORK_ON]]
    easy = _best(
        (_question(facts, fact) for fact in knows), min(MOST_BY_HEART, FACES - len(hard)), beside=hard
    )
    if INDEX[level] < _FIRST_SUMS and not (hard or easy):
        dots = [Question(str(face)) for face in range(1, FACES + 1)]
        return HomeGame([], [], dots, _example([Question(LEVELS[INDEX[level]].example)], level))
    others = _best(_others(facts, level), FACES - len(hard + easy), beside=hard + easy)
    questions = list(islice(cycle([*hard, *others, *easy]), FACES))
    return HomeGame(hard, easy, questions, _example(hard or others or easy, level))


def _question(facts: Facts, fact: Fact) -> Question:
    return Question(str(fact), facts.met[fact].is_missing)


def _others(facts: Facts, level: str) -> Iterator[Question]:
    """Their level's questions if those are beyond the facts, then facts not yet fluent, then any: the hardest first."""
    reached = LEVELS[max(INDEX[level], _FIRST_SUMS) : _FIRST_SUMS - 1 : -1]
    if not is_fact(reached[0].example):
        yield from map(Question, reached[0].questions)
    unsure = [fact for fact in facts.met if fact in PLACE and facts.knowledge(fact) is not Knowledge.FLUENT]
    for fact in sorted(unsure, key=lambda fact: (-PLACE[fact], -facts.met[fact].day)):
        if PLACE[fact] <= INDEX[level]:
            yield _question(facts, fact)
    for each in reached:
        yield from (Question(text, each.is_missing) for text in (each.example, *each.asks))


def _best(questions: Iterable[Question], count: int, beside: list[Question]) -> list[Question]:
    """The first that are not there yet, passing over some so that no two tiles need be alike."""
    texts, answers = {usual_form(each.text) for each in beside}, {each.answer for each in beside}
    new: list[Question] = []
    alike: list[Question] = []
    for each in islice(questions, _LOOKED_AT):
        if usual_form(each.text) not in texts:
            (alike if each.answer in answers else new).append(each)
            texts.add(usual_form(each.text))
            answers.add(each.answer)
    return (new + alike)[:count]


def _example(questions: list[Question], level: str) -> Example:
    """The strategy that fits the most of them, on the first that it fits."""
    fitting: dict[str, dict[Question, Strategy]] = defaultdict(dict)
    for each in questions:
        tables = sorted(table for fact in facts_in(each.text) for table in fact.tables)
        for at in (level, *(f"times-{table}" for table in tables)):
            strategy = for_question(each.text, is_missing=each.is_missing, level=at)
            fitting[strategy.hint.key].setdefault(each, strategy)
    (question, strategy), *rest = max(fitting.values(), key=len).items()
    example = Example(question, strategy.hint, _steps(strategy, question), [each for each, _strategy in rest])
    if example.is_counted or len(example.steps) <= _MOST_STEPS:
        return example
    return replace(example, steps=[*example.steps[: _MOST_STEPS - 1], example.steps[-1]], skips=True)


def _steps(strategy: Strategy, question: Question) -> list[str]:
    """The picture's captions, without those that only set the scene or say the question again."""
    *before, last = strategy.picture["steps"]
    steps = [each for each in before if "?" not in each] + [last.replace("?", str(question.answer))]
    if "=" not in last:
        return steps
    return [each for each in steps if "=" in each and each != question.answered]
