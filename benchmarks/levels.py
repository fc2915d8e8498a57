"""How well levels suit simulated children: python -m benchmarks.levels [placing|learning|boxes]..."""

import sys
from collections.abc import Iterator
from random import Random
from statistics import mean, median

from classroom.game.presets import GRADES, PRESETS
from classroom.learning.levels.learner import Bounds
from classroom.learning.levels.path import INDEX, LEVELS, TOP, start_for
from classroom.learning.memory import Knowledge
from tests.support.minds import MODELS, Mind
from tests.support.school_days import FOUR_WEEKS, Player

USUAL, SORTS = 8, ("slow typist", "gap", "summer off")
"""In each class: so many usual children, and one of each other sort."""
SUMMER = 75
_GAP_BELOW = 8


def _mind(model: type, grade: int, sort: str, seed: str, *, needs_readiness: bool = True) -> Mind:
    """Most are within a grade of their class's. One in four is up to three grades from it."""
    random = Random(seed)
    reach = 3 if random.random() < 0.25 else 1
    own = random.choice([each for each in GRADES if abs(each - grade) <= reach])
    level = random.choice([index for index, each in enumerate(LEVELS) if each.grade == own])
    gap = random.randint(2, level - _GAP_BELOW) if sort == "gap" and level >= _GAP_BELOW + 2 else None
    return Mind(random, model, level, gap, 5000 * (sort == "slow typist"), sort == "guesser", needs_readiness)


def _bounds(grade: int) -> Bounds:
    return Bounds(start_for((grade, grade)))


def _days(sort: str) -> list[int]:
    return [day + SUMMER * (sort == "summer off" and day > 14) for day in FOUR_WEEKS]


def placing(name: str, model: type) -> None:
    print(f"{name}: within one level of the truth, as the tablet names it after 40 calculations")
    for sort in ("usual", "slow typist", "gap", "three grades off"):
        hits = []
        for grade in GRADES:
            far = [index for index, each in enumerate(LEVELS) if abs(each.grade - grade) == 3]
            for number in range(50):
                mind = _mind(model, grade, sort, f"{sort} {grade} {number}")
                if sort == "three grades off":
                    mind = Mind(mind.random, model, far[number % len(far)])
                player = Player(mind, _bounds(grade)).plays_on([1], 41)
                hits.append(abs(INDEX[player.levels[40]] - mind.level) <= 1)
        print(f"  {sort:<17} {mean(hits):.0%} of {len(hits)}")


def _class_of(model: type, grade: int, *, needs_readiness: bool) -> Iterator[tuple[str, Mind]]:
    for number, sort in enumerate(("usual",) * USUAL + SORTS):
        yield sort, _mind(model, grade, sort, f"{grade} {number}", needs_readiness=needs_readiness)


def _gain(player: Player, days: list[int]) -> float:
    """Facts truly known on the day after, and not before, for each 100 questions."""
    before = player.mind.known(0)
    player.plays_on(days)
    return 100 * len(player.mind.known(days[-1] + 1) - before) / len(player.answers)


def _gains(
    model: type, grade: int, preset: str, *, needs_readiness: bool, leans: bool = False
) -> list[float]:
    children = _class_of(model, grade, needs_readiness=needs_readiness)
    variant = PRESETS[preset].variant
    return [
        _gain(Player(mind, variant=variant, has_practice_dice=leans), _days(sort)) for sort, mind in children
    ]


def learning(name: str, model: type, *, needs_readiness: bool = True) -> None:
    players, own, fair, leaning = [], [], [], []
    for grade in GRADES:
        for sort, mind in _class_of(model, grade, needs_readiness=needs_readiness):
            players.append(Player(mind, _bounds(grade)))
            own.append(_gain(players[-1], _days(sort)))
        if "--quick" in sys.argv:
            continue
        suited = [key for key, each in PRESETS.items() if grade in each.grades]
        tried = {key: _gains(model, grade, key, needs_readiness=needs_readiness) for key in suited}
        best = max(tried, key=lambda key: median(tried[key]))
        fair += tried[best]
        leaning += _gains(model, grade, best, needs_readiness=needs_readiness, leans=True)
    print(f"{name}: {len(players)} children, {len(FOUR_WEEKS)} days. Facts gained per 100 questions")
    for title, gains in (("own level", own), ("best single variant", fair), ("with practice dice", leaning)):
        if gains:
            print(f"  {title:<20} median {median(gains):.1f}; {sum(each <= 0 for each in gains)} gained none")
    shares = [mean(each.is_right for each in player.answers if each.day > 1) for player in players]
    within = sum(0.7 <= each <= 0.9 for each in shares)
    print(f"  Right from the second day: {min(shares):.0%} to {max(shares):.0%}; {within} within 70 to 90%")
    fluent = [each for player in players for each in _fluent_are_known(player)]
    print(f"  Called fluent, and truly known on the next day: {mean(fluent):.1%} of {len(fluent)}")
    guessers = [
        Player(_mind(model, each % 6, "guesser", f"guesser {each}"), _bounds(each % 6)) for each in range(30)
    ]
    moved = sum(INDEX[each.plays_on(FOUR_WEEKS).levels[-1]] > 0 for each in guessers)
    rose = sum(change.why in ("up", "jumped") for each in guessers for change in each.learner.changes)
    print(f"  Of {len(guessers)} guessers, {rose} ever moved up, and {moved} ended above the first level")
    if "--quick" in sys.argv:
        for each, share, gain in zip(players, shares, own, strict=True):
            if not 0.7 <= share <= 0.9 or gain <= 0:
                print(
                    "   ",
                    each.mind.level,
                    each.mind.reached,
                    round(share, 2),
                    round(gain, 1),
                    [(c.day, c.level, str(c.why)) for c in each.learner.changes][-4:],
                )
        print("  lag", sorted(each.mind.reached - each.learner.level(each.bounds) for each in players))
        print("  rise", sorted(each.mind.reached - each.mind.level for each in players))


def _fluent_are_known(player: Player) -> list[bool]:
    day = player.answers[-1].day + 1
    known = player.mind.known(day)
    return [
        each in known
        for each, memory in player.learner.memory.items()
        if memory.knowledge(day) is Knowledge.FLUENT
    ]


def boxes(name: str, model: type) -> None:
    shut, lengths = {}, {}
    for index, level in enumerate(LEVELS):
        games = []
        for number in range(12):
            player = Player(
                Mind(Random(f"{index} {number}"), model, index), Bounds(index, index, min(index, TOP))
            )
            games += player.plays_on(FOUR_WEEKS[:6]).games[level.key]
        shut[level.key], lengths[level.key] = mean(each[0] for each in games), mean(each[1] for each in games)
    print(f"{name}: boxes shut with careless moves, and calculations in a game")
    print("  " + ", ".join(f"{key} {shut[key]:.0%} ({lengths[key]:.0f})" for key in shut))
    print(
        f"  {min(shut.values()):.0%} to {max(shut.values()):.0%}; {min(lengths.values()):.1f} calculations or more"
    )


if __name__ == "__main__":
    for part in [each for each in sys.argv[1:] if each != "--quick"] or ("placing", "learning", "boxes"):
        for each in MODELS.items():
            {"placing": placing, "learning": learning, "boxes": boxes}[part](*each)
