from dataclasses import replace

from classroom.game.formats.base import Format
from classroom.game.game import Game, Phase
from classroom.game.match import Match, Player


class Together(Format):
    """One board, score and set of second chances. Rolls are taken in turn, and whoever is stuck adds up for all."""

    has_rivals = False
    shares_board = True

    def open(self, match: Match) -> Match:
        return replace(match, turn=match.players[0].id)

    def settle(self, match: Match, player_id: int) -> Match:
        mover = match.player(player_id)
        team = [each.id for each in match.players if each.is_in]
        if not team:
            return match.won_by(())
        if match.turn != player_id:
            return match
        is_finished = mover.has_finished or (mover.is_away and mover.game.phase is Phase.TALLY)
        passes_turn = is_finished or mover.is_away or (mover.game.phase is Phase.ROLL and mover.game.moved)
        if not passes_turn:
            return _with_chances_of(mover, match) if mover.game.phase is Phase.QUICK else match

        def on_shared_board(game: Game) -> Game:
            phase = Phase.OVER if is_finished else Phase.ROLL
            return replace(
                game.between_rolls(),
                board=mover.game.board,
                phase=phase,
                chances_used=mover.game.chances_used,
            )

        for each in match.players:
            if each.is_in and each is not mover:
                match = match.with_player(replace(each, game=on_shared_board(each.game)))
        if is_finished:
            return match.won_by(tuple(team))
        order = [each.id for each in match.players]
        after = order.index(player_id) + 1
        return replace(match, turn=next(each for each in order[after:] + order[:after] if each in team))

    def aim(self, match: Match, player_id: int) -> str:
        return "teamwork"


def _with_chances_of(mover: Player, match: Match) -> Match:
    """Those who are watching see the team's second chance go as soon as it is taken."""
    used = mover.game.chances_used
    players = tuple(replace(each, game=replace(each.game, chances_used=used)) for each in match.players)
    return replace(match, players=players)
