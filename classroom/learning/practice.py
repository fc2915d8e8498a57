"""Dice that lean toward the facts that a child has missed, is due to see again or has not met. They are not fair."""

from collections.abc import Sequence
from random import Random

from classroom.game.board import Board
from classroom.game.roll import Roll, Roller, readings_of
from classroom.game.variant import Variant
from classroom.learning.levels.hand import REST
from classroom.learning.levels.learner import Answered, Learner
from classroom.learning.levels.level import usual_form
from classroom.learning.record import Calculation

_ROLLS_TO_TRY = 150
_ROLLS_FOR_NEW = 3
_LEANS = 0.85


def leaning_dice(learner: Learner, today: int, fair: Roller, random: Random) -> Roller:
    """After a miss, or after a fact that they are learning, comes one that they know or have not met."""
    met = learner.met()
    missed = {each for each, memory in met.items() if memory.owed}
    weak = {each for each, memory in met.items() if not memory.run}
    due = {each for each, memory in met.items() if memory.is_due(today)}
    last = learner.last_asked[-1:]
    leans = not weak.intersection(last) and random.random() < _LEANS
    resting = set(learner.last_asked[-REST:])
    piles = [each - resting for each in (missed, weak, due) if leans and each - resting]

    def roll(variant: Variant, board: Board) -> Roll:
        def facts_of(thrown: Roll) -> set[str]:
            return {usual_form(part.text) for each in readings_of(variant, thrown) for part in each.parts}

        rolls = [fair(variant, board) for _ in range(_ROLLS_TO_TRY if piles else 4 * _ROLLS_FOR_NEW)]
        for wanted in piles:
            if found := next((each for each in rolls if facts_of(each) & wanted), None):
                return found
        easy = [each for each in rolls[: 4 * _ROLLS_FOR_NEW] if not facts_of(each) & (weak | resting)]
        easy = easy[:_ROLLS_FOR_NEW] or rolls
        return next((each for each in easy if facts_of(each) - met.keys()), easy[0])

    return roll


def practice_dice(history: Sequence[Calculation], fair: Roller, random: Random) -> Roller:
    """`leaning_dice`, for a child who has made these calculations today."""
    learner = Learner()
    for each in history:
        learner.take(Answered(each.first.question, each.first.right, each.first.ms, 0))
    return leaning_dice(learner, 0, fair, random)
