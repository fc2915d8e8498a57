"""The computer player. It takes the same steps as a child, so that its working can be shown, and never slips."""

from enum import StrEnum
from random import Random

from classroom.game.actions import Action, AddUp, Answer, NoMove, RollDice, Shut
from classroom.game.board import Move
from classroom.game.game import Game, Phase
from classroom.game.odds.solution import Solution, Worth
from classroom.game.roll import targets_of


class Level(StrEnum):
    EASY = "easy"
    BEST = "best"


def next_action(
    game: Game, random: Random, solution: Solution | None = None, *, to_shut: bool = False
) -> Action:
    """With a solution it plays for the lowest mean score, or `to_shut`; without, any legal move."""
    if game.phase is Phase.ROLL:
        return RollDice()
    if game.phase is Phase.TALLY:
        return AddUp(game.variant.score_of(game.board))
    if game.phase is Phase.QUICK:
        return Answer(0, game.readings[0].value)
    assert game.roll is not None
    targets = sorted(targets_of(game.variant, game.roll)) if game.target is None else [game.target]
    moves = [move for target in targets for move in game.board.moves(target, game.variant.max_tiles)]
    move = _pick(game, moves, random, solution, to_shut) if moves else None
    if game.phase is Phase.TILES:
        return Shut(tuple(sorted(move))) if move else NoMove()
    values = [reading.value for reading in game.readings]
    value = (
        next(each for each in values if game.variant.target_of(each) == sum(move)) if move else max(values)
    )
    return Answer(values.index(value), value)


def _pick(game: Game, moves: list[Move], random: Random, solution: Solution | None, to_shut: bool) -> Move:
    if solution is None:
        return random.choice(moves)

    def cost(worth: Worth) -> tuple[float, float]:
        return (-worth.shut_chance, worth.mean_score) if to_shut else (worth.mean_score, -worth.shut_chance)

    return min(moves, key=lambda move: cost(solution.worth(game.board.shut(move), game.chances_used)))
