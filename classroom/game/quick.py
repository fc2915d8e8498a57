"""Where the questions of a second chance come from."""

from collections.abc import Callable
from random import Random

from classroom.game.board import Board
from classroom.game.game import Game
from classroom.game.question import Try
from classroom.game.roll import Roll, fair_dice, readings_of

Asker = Callable[[Game, Try], Roll]
"""Takes the game and the try that has just been made in it, and gives a roll made by `Roll.asking`."""

_ROLLS_TO_TRY = 20


def like_the_dice(game: Game, _tried: Try) -> Roll:
    """For a player of whom nothing is known. It has dice of its own, so that it gives no later roll away."""
    random = Random(f"{game.rolls} {game.questions} {game.board.total}")
    roller, last = fair_dice(random), {reading.text for reading in game.readings}
    # On the game's own board there may be just one die left to roll.
    board = Board.fresh(game.variant.tiles)
    for _ in range(_ROLLS_TO_TRY):
        for reading in readings_of(game.variant, roller(game.variant, board)):
            if reading.parts and reading.text not in last:
                return Roll.asking(reading.text, is_missing=game.variant.asks_missing_number(reading.formula))
    # The dice may ask for no calculation at all.
    return Roll.asking(f"{game.questions % 4 + 1} + 1")
