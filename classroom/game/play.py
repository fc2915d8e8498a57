"""The phases of a roll: a game and an action go in; the next game and the try, if any, come out."""

from dataclasses import dataclass, replace

from classroom.game.actions import Action, AddUp, Answer, Help, NoMove, RollDice, Shut
from classroom.game.game import QUICK_QUESTIONS, Game, Phase, Tally
from classroom.game.message import NotAllowed
from classroom.game.question import NO_MOVE, TOP_HELP, Ask, Question, Skill, Source, Try, spell_tiles
from classroom.game.quick import Asker, like_the_dice
from classroom.game.reading import Part
from classroom.game.roll import Roller, targets_of


@dataclass(frozen=True)
class Step:
    game: Game
    tried: Try | None = None


def step(game: Game, action: Action, roller: Roller, asker: Asker = like_the_dice) -> Step:
    """Raises `NotAllowed` for an action that the position has no place for."""
    match game.phase, action:
        case Phase.ROLL, RollDice():
            return Step(_roll(game, roller))
        case Phase.ANSWER | Phase.TILES, Answer(reading, value, part):
            return _calculate(_turn_to(game, reading), value, part)
        case Phase.TILES, Help(reading) if reading in (None, game.reading):
            return _decide(game, None)
        case Phase.ANSWER | Phase.TILES, Help(reading):
            game = _turn_to(game, reading)
            return _calculate(game, None, game.part)
        case Phase.TILES, Shut(tiles):
            return _shut(game, tiles)
        case Phase.TILES, NoMove():
            return _no_move(game, asker)
        case Phase.QUICK, Answer(0, value, part):
            return _answer_quick(game, value, part, asker)
        case Phase.QUICK, Help(0 | None):
            return _answer_quick(game, None, game.part, asker)
        case Phase.QUICK, Answer() | Help():
            raise NotAllowed("unknown-reading")
        case Phase.TALLY, AddUp(value, part):
            return _add_up(game, value, part)
        case Phase.TALLY, Help():
            return _add_up(game, None, game.part)
    raise NotAllowed("wrong-phase", phase=game.phase)


def _roll(game: Game, roller: Roller) -> Game:
    roll = roller(game.variant, game.board)
    rolled = replace(game.between_rolls(), phase=Phase.ANSWER, rolls=game.rolls + 1, roll=roll)
    if roll.is_bare(game.variant):
        return replace(rolled, phase=Phase.TILES, target=game.variant.target_of(roll.dice[0]))
    return rolled


def _turn_to(game: Game, reading: int | None) -> Game:
    missed = game.reading if game.phase is Phase.ANSWER else None
    if reading is None:
        reading = 0 if len(game.readings) == 1 else missed
    if reading is None or not 0 <= reading < len(game.readings):
        raise NotAllowed("unknown-reading")
    if missed not in (None, reading):
        raise NotAllowed("finish-reading")
    return replace(game, phase=Phase.ANSWER, reading=reading, target=None)


def _calculate(game: Game, value: int | None, part_index: int | None) -> Step:
    assert game.reading is not None
    assert game.roll is not None
    taken = _try_reading(game, value, part_index)
    if not (taken.tried and taken.tried.finishes):
        return taken
    after = replace(taken.game, part=None, solved=game.solved | {game.reading})
    if value := game.readings[game.reading].value:
        return Step(replace(after, phase=Phase.TILES, target=game.variant.target_of(value)), taken.tried)
    phase = Phase.ANSWER if targets_of(game.variant, game.roll) else Phase.ROLL
    return Step(replace(after, phase=phase, reading=None), taken.tried)


def _answer_quick(game: Game, value: int | None, part_index: int | None, asker: Asker) -> Step:
    taken = _try_reading(game, value, part_index)
    if not (taken.tried and taken.tried.finishes):
        return taken
    if game.quick_done + 1 == QUICK_QUESTIONS:
        return Step(taken.game.between_rolls(), taken.tried)
    return _ask_quick(taken.game, taken.tried, game.quick_done + 1, asker)


def _ask_quick(game: Game, tried: Try, done: int, asker: Asker) -> Step:
    roll = asker(game, tried)
    return Step(
        replace(game.between_rolls(), phase=Phase.QUICK, roll=roll, reading=0, quick_done=done), tried
    )


def _try_reading(game: Game, value: int | None, part_index: int | None) -> Step:
    """A miss at a reading of several parts leads through them one at a time."""
    assert game.reading is not None
    reading = game.readings[game.reading]
    part = _part_answered(game, part_index, value, reading.value)
    ask = Ask(
        skill=Skill.CALCULATE,
        question=reading.text,
        expected=str((part or reading).value),
        part=part.text if part else None,
        signs=reading.signs,
        is_missing=game.asks_missing_number(reading),
        optional="" if game.asked else _optional_signs(game),
        source=Source.SECOND_CHANCE if game.phase is Phase.QUICK else Source.ROLL,
    )
    after, tried = _try(game, ask, None if value is None else str(value))
    if not tried.is_right:
        return Step(replace(after, part=0) if game.part is None and len(reading.parts) > 1 else after, tried)
    return Step(after if tried.finishes else replace(after, part=(part_index or 0) + 1), tried)


def _optional_signs(game: Game) -> str:
    offered = [set(reading.signs) for reading in game.readings if reading.value]
    return "".join(sorted(set.union(*offered) - set.intersection(*offered))) if offered else ""


def _shut(game: Game, tiles: tuple[int, ...]) -> Step:
    move = frozenset(tiles)
    if not move or len(move) != len(tiles) or not move <= game.board.open:
        raise NotAllowed("bad-tiles")
    is_legal = sum(move) == game.target and len(move) <= (game.variant.max_tiles or len(move))
    decided = _decide(game, spell_tiles(move), is_legal=is_legal)
    if not is_legal:
        return decided
    board = game.board.shut(move)
    phase = Phase.OVER if board.is_shut else Phase.ROLL
    after = replace(
        decided.game, board=board, phase=phase, reading=None, target=None, moved=tuple(sorted(move))
    )
    return Step(after, decided.tried)


def _no_move(game: Game, asker: Asker) -> Step:
    assert game.target is not None
    decided = _decide(game, NO_MOVE)
    if game.can_make(game.target):
        return decided
    after = replace(decided.game, reading=None, target=None, ruled_out=game.ruled_out | {game.target})
    if game.roll_has_move:
        return Step(replace(after, phase=Phase.ANSWER), decided.tried)
    if game.chances_left:
        assert decided.tried is not None
        return _ask_quick(replace(after, chances_used=game.chances_used + 1), decided.tried, 0, asker)
    if game.tally is Tally.DONE_FOR_THEM or len(game.board.open) < 2:
        return Step(replace(after, phase=Phase.OVER), decided.tried)
    in_steps = game.tally is Tally.STEPS and not game.variant.line
    return Step(replace(after, phase=Phase.TALLY, part=0 if in_steps else None), decided.tried)


def _decide(game: Game, answer: str | None, *, is_legal: bool = False) -> Step:
    """A try at the target. What is expected is the student's own move if that is legal, else an example."""
    assert game.target is not None
    if is_legal and answer:
        skill, expected = Skill.MAKE, answer
    elif move := next(game.board.moves(game.target, game.variant.max_tiles), None):
        skill, expected = Skill.MAKE, spell_tiles(move)
    else:
        skill, expected = Skill.SPOT, NO_MOVE
    question = f"{game.target} from {spell_tiles(game.board.open)}"
    ask = Ask(skill, question, expected, target=game.target, open_tiles=game.board.open)
    return Step(*_try(game, ask, answer))


def _add_up(game: Game, value: int | None, part_index: int | None) -> Step:
    score = game.variant.score_of(game.board)
    part = _part_answered(game, part_index, value, score)
    question = (" " if game.variant.line else " + ").join(map(str, game.board.open_tiles))
    expected = part.value if part else score
    ask = Ask(Skill.TALLY, question, str(expected), part.text if part else None)
    after, tried = _try(game, ask, None if value is None else str(value))
    if not tried.is_right:
        return Step(after, tried)
    if not tried.finishes:
        return Step(replace(after, part=(part_index or 0) + 1), tried)
    return Step(replace(after, phase=Phase.OVER, part=None), tried)


def _part_answered(game: Game, index: int | None, value: int | None, whole: int) -> Part | None:
    """None for the whole. A child who gives its right answer has answered it, whichever part is showing."""
    if index is None:
        return None
    if index != game.part:
        raise NotAllowed("wrong-part")
    part = game.parts[index]
    return None if value == whole != part.value else part


def _try(game: Game, ask: Ask, answer: str | None) -> tuple[Game, Try]:
    """Counts a try at the question in hand. A right one clears the help; any other climbs the ladder."""
    assert game.topic is not None
    before = game.question or Question(game.questions + 1)
    tried = Try(ask, answer, before, is_last_part=ask.part is None or game.part == len(game.parts) - 1)
    if tried.is_right:
        now = replace(
            before,
            tries=tried.number,
            help=0,
            last_answer=None,
            is_finished=before.is_finished or tried.finishes,
        )
    else:
        level = min(before.help + 1, TOP_HELP)
        was_shown = before.was_shown or level == TOP_HELP
        now = replace(
            before,
            tries=tried.number,
            help=level,
            last_answer=answer,
            move_before_help=(before.last_answer or before.move_before_help)
            if ask.target and answer is None
            else None,
            misses=before.misses + 1,
            was_shown=was_shown,
        )
    asked = {**game.asked, game.topic: now}
    return replace(game, asked=asked, questions=max(game.questions, now.number)), tried
