"""The ways to play, a module each, and a match's step through whichever it has."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from classroom.game.actions import Action, NoMove
from classroom.game.formats.base import Format
from classroom.game.formats.duel import Duel
from classroom.game.formats.race import Race
from classroom.game.formats.round import Round
from classroom.game.formats.same_dice import SameDice
from classroom.game.formats.solo import Solo
from classroom.game.formats.together import Together
from classroom.game.game import Game, Tally
from classroom.game.kindergarten import FOR_KINDERGARTEN
from classroom.game.match import COMPUTER, NOBODY, Match, Player
from classroom.game.message import NotAllowed
from classroom.game.play import step
from classroom.game.question import Try
from classroom.game.quick import Asker, like_the_dice
from classroom.game.roll import Roll, Roller
from classroom.game.variant import Variant

SOLO, ROUND, RACE, DUEL, TOGETHER, SAME_DICE = "solo", "round", "to-45", "duel", "together", "same-dice"
FORMATS: dict[str, Format] = {
    SOLO: Solo(),
    ROUND: Round(),
    RACE: Race(),
    DUEL: Duel(),
    TOGETHER: Together(),
    SAME_DICE: SameDice(),
}


def begin(
    format_name: str,
    player_ids: Iterable[int],
    variant: Variant,
    tally: Tally,
    *,
    limit: int | None = None,
    number: int = 1,
    seed: str | None = None,
) -> Match:
    """The first player starts."""
    players = tuple(Player(each, Game.fresh(variant, tally)) for each in player_ids)
    return FORMATS[format_name].open(Match(format_name, players, limit, number, seed))


def act(
    match: Match,
    player_id: int,
    action: Action,
    roller: Roller,
    asker: Asker = like_the_dice,
    reword: Callable[[Roll], Roll] | None = None,
) -> tuple[Match, Try | None]:
    """Raises `NotAllowed`, also out of turn. `reword` puts the same target to this player in another way."""
    rules, player = FORMATS[match.format], match.player(player_id)
    if not match.may_act(player_id):
        raise NotAllowed("wrong-phase", phase=player.game.phase)
    thrown = rules.roller(match, player_id, roller)
    roller = (lambda variant, board: reword(thrown(variant, board))) if reword else thrown
    game = player.game
    if (
        isinstance(action, NoMove)
        and action.adds_up
        and game.tally is Tally.ALONE
        and game.variant in FOR_KINDERGARTEN
    ):
        game = replace(game, tally=Tally.DONE_FOR_THEM)
    taken = step(game, action, roller, asker)
    return rules.settle(match.with_player(replace(player, game=taken.game)), player_id), taken.tried


def drop(match: Match, player_id: int) -> Match:
    """The match going on without a player. One who has finished their game still counts."""
    player = match.player(player_id)
    if match.is_complete or player.has_finished or not player.is_in:
        return match
    return FORMATS[match.format].settle(match.with_player(replace(player, is_away=True)), player_id)


def go_on_without(match: Match, player_id: int) -> Match:
    """As `drop`; but where that would hand someone a win that they never played for, the computer stands in."""
    player = match.player(player_id)
    others = [each for each in match.players if each.is_in and each.id != player_id]
    leaves_a_child_alone = (
        not match.is_complete and player.is_in and len(others) == 1 and not others[0].is_computer
    )
    if not (leaves_a_child_alone and FORMATS[match.format].wants_stand_in(player)):
        return drop(match, player_id)
    stand_in = replace(player, id=COMPUTER, has_arrived=True)
    players = tuple(stand_in if each is player else each for each in match.players)
    return replace(match, players=players, turn=COMPUTER if match.turn == player_id else match.turn)


def forget(match: Match, player_id: int) -> Match:
    """The match with a nameless player in place of this one. A shared board is the others' too, and stays."""

    def emptied(game: Game) -> Player:
        fresh = Game.fresh(game.variant, game.tally)
        kept = replace(fresh, board=game.board, phase=game.phase if match.is_complete else fresh.phase)
        return Player(NOBODY, kept if FORMATS[match.format].shares_board else fresh, is_away=True)

    return replace(
        match,
        players=tuple(emptied(each.game) if each.id == player_id else each for each in match.players),
        turn=NOBODY if match.turn == player_id else match.turn,
        winners=match.winners and tuple(NOBODY if each == player_id else each for each in match.winners),
    )


def score_of(match: Match, player_id: int) -> int | None:
    return match.game_of(player_id).score if FORMATS[match.format].has_score else None
