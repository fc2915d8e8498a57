"""The ladder of help: a hint, then a picture, then the answer."""

from dataclasses import dataclass, replace

from classroom.game.game import Game, Phase
from classroom.game.message import Message
from classroom.game.question import NO_MOVE, PICTURE_HELP, TOP_HELP
from classroom.game.reading import Reading
from classroom.learning import pictures
from classroom.learning.mistakes import cause_of
from classroom.learning.pictures import Picture
from classroom.learning.strategies import strategy_for

RightAnswer = int | list[int] | str
Solution = RightAnswer
"""Its released name."""


@dataclass(frozen=True)
class Rung:
    level: int
    hint: Message
    picture: Picture | None
    answer: RightAnswer | None
    """A number, the tiles of a move, or `NO_MOVE`."""
    cause: str | None = None
    """The likely cause of the wrong answer, for the first hint to speak to."""


def asks_for_dots(game: Game, reading: Reading) -> bool:
    """A chosen question that is a bare number is put as a die's dots, to be counted."""
    return not reading.parts and game.roll is not None and game.roll.question is not None


def help_for(game: Game) -> Rung | None:
    """The help that is showing. It never holds more than its level allows."""
    question = game.question
    if question is None or question.help == 0:
        return None
    hint, picture, answer = _all_rungs(game, question.last_answer)
    if question.help == 1 and game.is_calculating and game.reading is not None and question.last_answer:
        # A first miss was at the whole reading, although its first part is what is asked next.
        missed = (
            game.current_part if game.current_part and question.misses > 1 else game.readings[game.reading]
        )
        return Rung(1, hint, None, None, cause_of(missed.text, int(question.last_answer)))
    if question.help < TOP_HELP:
        return Rung(question.help, hint, picture if question.help >= PICTURE_HELP else None, None)
    return Rung(TOP_HELP, _telling(answer), picture, answer)


def picture_in_hand(game: Game) -> Picture | None:
    """The ladder's picture for what is being asked, whether or not there has been a mistake."""
    return _all_rungs(game, None)[1] if game.topic else None


def picture_of_reading(game: Game, reading: int) -> Picture:
    """The same for a reading that the child might turn to. It is of the first part, so it gives none away."""
    return _with_calculation(replace(game, phase=Phase.ANSWER, reading=reading, part=None))[1]


def _all_rungs(game: Game, last_answer: str | None) -> tuple[Message, Picture, RightAnswer]:
    if game.phase is Phase.TILES:
        return _with_target(game, last_answer)
    if game.phase is Phase.TALLY and game.part is None:
        return _with_score(game)
    return _with_calculation(game)


def _with_calculation(game: Game) -> tuple[Message, Picture, RightAnswer]:
    reading = None if game.reading is None else game.readings[game.reading]
    if reading and asks_for_dots(game, reading):
        is_told = game.question is not None and game.question.help == TOP_HELP
        picture = pictures.picture_of_count([reading.value], numbered_from=1 if is_told else None)
        return Message("count-dots"), picture, reading.value
    if reading and not reading.parts:
        return Message("read-die"), pictures.picture_of_sum([reading.value]), reading.value
    part = game.current_part or game.parts[0]
    is_missing = reading is not None and game.asks_missing_number(reading)
    hint = strategy_for(part)
    if is_missing and hint.key != "think-multiply":
        hint = Message("count-up", {"start": part.right, "end": part.left})
    return hint, pictures.picture_for(part, missing_number=is_missing), part.value


def _with_score(game: Game) -> tuple[Message, Picture, RightAnswer]:
    tiles = game.board.open_tiles
    score = game.variant.score_of(game.board)
    if game.variant.line:
        return Message("read-line"), pictures.picture_of_line(tiles), score
    if len(tiles) == 2:
        return strategy_for(game.parts[0]), pictures.picture_for(game.parts[0]), score
    pair = next(((tile, 10 - tile) for tile in tiles if tile < 5 and 10 - tile in tiles), None)
    if pair:
        hint = Message("find-ten", {"first": pair[0], "second": pair[1]})
    else:
        hint = Message("biggest-first", {"start": tiles[-1]})
    return hint, pictures.picture_of_sum(tiles), score


def _with_target(game: Game, last_answer: str | None) -> tuple[Message, Picture, RightAnswer]:
    assert game.target is not None
    move = next(game.board.moves(game.target, game.variant.max_tiles), None)
    picture = pictures.picture_of_target(game.target, game.board.open_tiles)
    return _about_tiles(game, game.target, last_answer), picture, sorted(move) if move else NO_MOVE


def _about_tiles(game: Game, target: int, last_answer: str | None) -> Message:
    if last_answer == NO_MOVE:
        return Message("look-again", {"target": target})
    if last_answer is None:
        fits = any(tile <= target for tile in game.board.open)
        return Message("big-tile-first" if fits else "compare-tiles", {"target": target})
    total = sum(map(int, last_answer.split()))
    if total == target:
        return Message("too-many-tiles", {"count": game.variant.max_tiles or 0})
    return Message("too-much" if total > target else "too-little", {"total": total, "target": target})


def _telling(answer: RightAnswer) -> Message:
    if isinstance(answer, int):
        return Message("tell-number", {"answer": answer})
    if isinstance(answer, list):
        return Message("tell-tiles", {"tiles": " + ".join(map(str, answer))})
    return Message("tell-no-move")
