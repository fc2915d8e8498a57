"""Works out a variant's `Review`."""

from collections import Counter
from functools import lru_cache
from itertools import islice
from math import prod

import numpy as np

from classroom.game.formula import Sign
from classroom.game.game import QUICK_QUESTIONS
from classroom.game.odds.remedies import candidates
from classroom.game.odds.review import Flaw, Profile, Remedy, Review
from classroom.game.odds.solver import set_totals, solve
from classroom.game.odds.throws import VOID, Throws
from classroom.game.variant import Variant

HOPELESS_BELOW = 0.02
GOOD_SHUT_CHANCE = (0.03, 0.6)
LONG_MOVE = 5
MANY_ROLLS = 0.05
USUALLY = 0.8
FEW_ROLLS = 3
_ROLLS_PER_TILE = 0.6
_MOST_FACTS = 400
# A search for a remedy tries fewer candidates the more readings each has, to keep it to seconds.
_MOST_CANDIDATES, _LEAST_CANDIDATES, _READINGS_TO_SEARCH = 60, 6, 120_000


def review(variant: Variant) -> Review:
    throws = Throws.of(variant)
    flaws = flaws_of(variant)
    warnings = {flaw: _remedy(variant, flaw) for flaw in flaws}
    solution = solve(variant)
    quick = QUICK_QUESTIONS * solution.random_chances_used
    return Review(solution.odds, _profile(variant), warnings, _targets(throws), _facts(throws), quick)


def flaws_of(variant: Variant) -> list[Flaw]:
    odds = solve(variant).odds
    profile = _profile(variant)
    tests = {
        Flaw.NEVER_SHUT: odds.shut_chance == 0,
        Flaw.HOPELESS: 0 < odds.shut_chance < HOPELESS_BELOW,
        Flaw.TOO_EASY: odds.shut_chance > GOOD_SHUT_CHANCE[1],
        Flaw.NO_MOVE: profile.no_move_share > MANY_ROLLS,
        Flaw.SHORT: odds.random_rolls < min(FEW_ROLLS, _ROLLS_PER_TILE * len(variant.tiles)),
        Flaw.LONG_MOVES: profile.long_move_share > MANY_ROLLS,
        Flaw.DODGE: max(profile.dodges.values(), default=0) >= USUALLY,
    }
    return [flaw for flaw, is_there in tests.items() if is_there]


def _remedy(variant: Variant, flaw: Flaw) -> Remedy | None:
    """The first change that gives good odds and leaves no flaw. A choice of operations is hers to keep."""
    readings = prod(map(len, variant.dice)) * len(variant.arrangements)
    effort = min(max(_READINGS_TO_SEARCH // readings, _LEAST_CANDIDATES), _MOST_CANDIDATES)
    tolerated = set(flaws_of(variant)) & {Flaw.DODGE} - {flaw}
    for changed in islice(candidates(variant, flaw), effort):
        odds = solve(changed).odds
        if GOOD_SHUT_CHANCE[0] <= odds.shut_chance <= GOOD_SHUT_CHANCE[1] and tolerated.issuperset(
            flaws_of(changed)
        ):
            return Remedy(changed, odds)
    return None


@lru_cache(maxsize=64)
def _profile(variant: Variant) -> Profile:
    throws = Throws.of(variant)
    offers, chances = throws.live_offers
    totals = set_totals(variant.tiles)
    no_move = (variant.max_tiles or len(variant.tiles)) + 1
    fewest_tiles = np.full(totals[-1] + 2, no_move)
    np.minimum.at(fewest_tiles, totals[1:], np.bitwise_count(np.arange(1, len(totals))))
    needed = fewest_tiles[np.clip(offers, 0, totals[-1] + 1)].min(axis=1)
    seen, seen_chances = throws.offers
    return Profile(
        no_move_share=float(chances[needed == no_move].sum()),
        long_move_share=float(chances[(needed >= LONG_MOVE) & (needed < no_move)].sum()),
        zero_share=float(seen_chances[(seen <= 0).all(axis=1)].sum()),
        dodges={} if throws.is_dealt else _dodges(variant, throws),
    )


def _dodges(variant: Variant, throws: Throws) -> dict[Sign, float]:
    has_target = throws.targets[(throws.targets > 0).any(axis=1)] > 0
    dodges = {}
    for sign in variant.signs:
        without = [all(used is not sign for used, _left, _right in parts) for parts in throws.parts]
        if any(without):
            dodges[sign] = float(has_target[:, without].any(axis=1).mean())
    return dodges


def _targets(throws: Throws) -> dict[int, float]:
    offers, chances = throws.live_offers
    offers = np.sort(offers, axis=1)
    is_counted = (offers > 0) & (np.diff(offers, axis=1, prepend=VOID) != 0)
    targets, which = np.unique(offers[is_counted], return_inverse=True)
    totals = np.bincount(which, np.broadcast_to(chances[:, None], offers.shape)[is_counted])
    return dict(zip(targets.tolist(), totals.tolist(), strict=True))


def _facts(throws: Throws) -> dict[Sign, dict[tuple[int, int], float]]:
    is_read = throws.targets != VOID
    weights = is_read / np.maximum(is_read.sum(axis=0 if throws.is_dealt else 1, keepdims=True), 1)
    weights /= weights.sum()
    facts: dict[Sign, Counter[tuple[int, int]]] = {}
    for column, parts in enumerate(throws.parts):
        rows = is_read[:, column]
        for sign, left, right in parts:
            counts = facts.setdefault(sign, Counter())
            for x, y, weight in zip(
                left[rows].tolist(), right[rows].tolist(), weights[rows, column].tolist(), strict=True
            ):
                counts[x, y] += weight
    return {sign: dict(facts[sign].most_common(_MOST_FACTS)) for sign in Sign if facts.get(sign)}
