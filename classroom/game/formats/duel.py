from dataclasses import replace

from classroom.game.board import Board
from classroom.game.formats.base import Format
from classroom.game.game import Phase, Tally
from classroom.game.match import Match, Player, lowest

CLOSER, OPENER = "closer", "opener"


class Duel(Format):
    """The Closer shuts tiles and the Opener opens them again, each until stuck. To move one's last tile wins.

    The Opener plays an ordinary game on the board turned inside out, so "open" in a game means "mine to move".
    """

    shares_board = True
    has_score = False
    has_second_chances = False
    most_players = 2
    usual_limit = 10

    def open(self, match: Match) -> Match:
        # Being stuck is what ends a turn, so a duel has no second chances.
        game = replace(
            match.players[0].game, tally=Tally.DONE_FOR_THEM, chances_used=match.variant.second_chances
        )
        closer, opener = (replace(each, game=game) for each in match.players)
        return replace(match, players=(closer, _facing(opener, closer)), turn=closer.id)

    def settle(self, match: Match, player_id: int) -> Match:
        mover = match.player(player_id)
        other = next(each for each in match.players if each is not mover)
        if mover.is_away:
            return match.won_by((other.id,))
        other = _facing(other, mover)
        match = match.with_player(other)
        if mover.game.board.is_shut:
            return _finished(match, (mover.id,))
        if not mover.has_finished:
            return match

        ready = replace(mover.game, phase=Phase.ROLL)
        mover = replace(mover, game=ready, turns=mover.turns + 1, last_total=ready.board.total)
        must_pass = other.game.board.is_shut
        other = replace(other, turns=other.turns + must_pass)
        match = replace(match.with_player(mover).with_player(other), turn=mover.id if must_pass else other.id)
        if not self.is_capped(match):
            return match
        totals = {each.id: each.last_total for each in match.players if each.last_total is not None}
        return _finished(
            match, lowest(totals) if len(totals) == 2 else tuple(each.id for each in match.players)
        )

    def wants_stand_in(self, leaver: Player) -> bool:
        return True

    def role(self, match: Match, player_id: int) -> str:
        return CLOSER if match.players[0].id == player_id else OPENER

    def aim(self, match: Match, player_id: int) -> str:
        return self.role(match, player_id)

    def turn_number(self, match: Match) -> int | None:
        return None if match.limit is None else min(match.limit, _turns_each(match) + 1)

    def is_capped(self, match: Match) -> bool:
        return match.limit is not None and _turns_each(match) >= match.limit

    def board_seen(self, match: Match, player: Player) -> Board:
        return match.players[0].game.board

    def total(self, player: Player) -> int | None:
        return player.last_total


def _turns_each(match: Match) -> int:
    return min(each.turns for each in match.players)


def _facing(player: Player, other: Player) -> Player:
    """The player, holding every tile that the other does not."""
    board = Board.fresh(other.game.board.tiles).shut(other.game.board.open)
    return replace(player, game=replace(player.game.between_rolls(), board=board))


def _finished(match: Match, winners: tuple[int, ...]) -> Match:
    players = tuple(replace(each, game=replace(each.game, phase=Phase.OVER)) for each in match.players)
    return replace(match, players=players).won_by(winners)
