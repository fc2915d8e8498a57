from dataclasses import replace

from classroom.game.formats.base import Format
from classroom.game.game import Game
from classroom.game.match import Match, lowest


class Race(Format):
    """To 45: rounds whose scores add up. At the limit a player is out, and the last one under it wins."""

    carries_totals = True
    usual_limit = 45

    def settle(self, match: Match, player_id: int) -> Match:
        if match.awaited:
            return match
        assert match.limit is not None
        totals = {each.id: self.total(each) or 0 for each in match.players if each.is_in}
        under = tuple(each for each, total in totals.items() if total < match.limit)
        players = tuple(replace(each, is_out=each.id not in under) for each in match.players)
        match = replace(match, players=players, is_complete=True)
        return match if len(under) > 1 else match.won_by(under or lowest(totals))

    def next_round(self, match: Match) -> Match | None:
        if match.winners is not None:
            return None
        players = tuple(
            replace(each, game=Game.fresh(match.variant, each.game.tally), carried=self.total(each) or 0)
            for each in match.players
        )
        return replace(match, players=players, number=match.number + 1, is_complete=False)

    def aim(self, match: Match, player_id: int) -> str:
        return "stayUnder"
