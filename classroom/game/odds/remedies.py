"""Small changes that might mend a variant's flaw, likeliest first. The solver decides which of them do."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, combinations, islice, product
from math import gcd
from typing import Any

from classroom.game.message import BadVariant
from classroom.game.odds.review import Flaw
from classroom.game.reading import read
from classroom.game.variant import MAX_SECOND_CHANCES, SIDES, Choice, Variant, one_to

Change = dict[str, Any]

_ROLLS_TO_SAMPLE = 100
_BOARDS = (12, 9, 10, 8, 7, 6, 5, 4)


def candidates(variant: Variant, flaw: Flaw) -> Iterator[Variant]:
    """Single changes, then pairs of them, then ordinary dice and tiles with each other change."""
    base: Change = {"choice": Choice.DEALT} if flaw is Flaw.DODGE else {}
    changes = _other_second_chances(variant, flaw) + _changes(variant, flaw)
    singles = [change for change in changes if not change.keys() & base.keys()]
    pairs = (one | other for one, other in combinations(singles, 2) if not one.keys() & other.keys())
    ordinary = {
        "dice": (one_to(6),) * len(variant.dice),
        "tiles": one_to(9),
        "max_tiles": None,
        "digits": True,
    }
    seen = {variant}
    for change in chain([{}], singles, _boards_of_multiples(variant), [ordinary], pairs):
        with suppress(BadVariant):
            changed = replace(variant, **base | change)
            if changed not in seen:
                seen.add(changed)
                yield changed


def _boards_of_multiples(variant: Variant) -> list[Change]:
    """For rules whose answers are all in one times table."""
    rolls = list(islice(product(*variant.dice), _ROLLS_TO_SAMPLE))
    readings = (read(rule, roll) for rule in variant.rules for roll in rolls)
    table = gcd(*(reading.value for reading in readings if reading))
    return [
        {"tiles": tuple(table * tile for tile in one_to(last)), "digits": False}
        for last in (9, 6)
        if table > 1
    ]


def _other_second_chances(variant: Variant, flaw: Flaw) -> list[Change]:
    """They keep her facts and her board. She is offered none unless she asked for some."""
    now, counts = variant.second_chances, range(0)
    if flaw is Flaw.TOO_EASY:
        counts = range(now - 1, -1, -1)
    elif flaw is Flaw.HOPELESS and now:
        counts = range(now + 1, MAX_SECOND_CHANCES + 1)
    return [{"second_chances": count} for count in counts]


def _changes(variant: Variant, flaw: Flaw) -> list[Change]:
    sizes = sorted(SIDES, key=lambda sides: abs(sides - len(variant.dice[0])))
    dice: list[Change] = [{"dice": (one_to(sides),) * len(variant.dice)} for sides in sizes]
    tiles: list[Change] = [{"tiles": one_to(last)} for last in _BOARDS]
    digits: list[Change] = [{"digits": not variant.digits}]
    limit: list[Change] = [{"max_tiles": None if variant.max_tiles else 2}]
    choices: list[Change] = [{"choice": choice} for choice in Choice if len(variant.dice) > 1]
    if flaw in (Flaw.NO_MOVE, Flaw.LONG_MOVES, Flaw.SHORT):
        return [*limit * bool(variant.max_tiles), *digits, *tiles[:2], *dice, *choices, *tiles[2:]]
    # Her own faces are the facts that she means to practice, so they are changed last.
    if variant.sides is None:
        return [*limit, *tiles, *digits, *choices, *dice]
    return [*limit * bool(variant.max_tiles), *dice, *choices, *tiles, *digits, *limit]
