"""A throw of the dice, and the readings that it offers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from random import Random

from classroom.game.board import Board
from classroom.game.formula import shape_of, substitute
from classroom.game.reading import Reading, distinct_readings, from_text
from classroom.game.variant import Choice, Variant


@dataclass(frozen=True)
class Roll:
    dice: tuple[int, ...]
    dealt: int | None = None
    """The index of the rule that the game picked, where rules are dealt."""
    question: str | None = None
    """Its one reading, where that was chosen for the child. No rule of the variant need give it."""
    is_missing: bool = False
    """The chosen question is put as a missing number."""

    @classmethod
    def asking(cls, question: str, *, is_missing: bool = False) -> "Roll":
        """With a die for each number in the question."""
        return cls(tuple(map(int, re.findall(r"\d+", question))), None, question, is_missing)

    def is_bare(self, variant: Variant) -> bool:
        """Whether it is a single die with nothing to calculate."""
        return self.question is None and (variant.is_bare_die or len(self.dice) < len(variant.dice))


Roller = Callable[[Variant, Board], Roll]
"""Where a game gets its dice from. It must return a roll for which `can_be_dealt` holds."""


@lru_cache(maxsize=4096)
def readings_of(variant: Variant, roll: Roll) -> tuple[Reading, ...]:
    """What the student may choose from. A reading's index here is its id."""
    if roll.question:
        return (from_text(roll.question),)
    if roll.is_bare(variant):
        return ()
    rules = variant.arrangements if roll.dealt is None else (variant.rules[roll.dealt],)
    return distinct_readings(rules, roll.dice)


@lru_cache(maxsize=256)
def ways_to_write(variant: Variant, roll: Roll) -> dict[str, int]:
    """Each reading's id under every text that the rules and the order of the dice can give it."""
    ids = {shape_of(reading.formula): index for index, reading in enumerate(readings_of(variant, roll))}
    orders = set(permutations(roll.dice)) if variant.choice is Choice.ANY_ORDER else {roll.dice}
    written = (substitute(rule, order) for rule in variant.rules for order in sorted(orders))
    return {str(formula): ids[shape] for formula in written if (shape := shape_of(formula)) in ids}


def targets_of(variant: Variant, roll: Roll) -> frozenset[int]:
    """The targets of 1 or more that the roll offers."""
    if roll.is_bare(variant):
        return frozenset(roll.dice) - {0}
    return frozenset(variant.target_of(reading.value) for reading in readings_of(variant, roll)) - {0}


def can_be_dealt(variant: Variant, roll: Roll) -> bool:
    return bool(readings_of(variant, roll) or targets_of(variant, roll))


def fair_dice(random: Random) -> Roller:
    def roll(variant: Variant, board: Board) -> Roll:
        dice = variant.dice[:1] if variant.rolls_one_die(board) else variant.dice
        dealt = random.randrange(len(variant.rules)) if variant.choice is Choice.DEALT else None
        while True:
            thrown = Roll(tuple(random.choice(faces) for faces in dice), dealt)
            if can_be_dealt(variant, thrown):
                return thrown

    return roll
