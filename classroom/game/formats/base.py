from classroom.game.board import Board
from classroom.game.match import COMPUTER, Match, Player
from classroom.game.roll import Roller
from classroom.game.variant import Variant


class Format:
    """The rules between games. A format overrides what it does differently, and the app asks it, not its name."""

    needs_company = True
    """The computer joins a child who is alone."""
    has_rivals = True
    """Players win against each other, and not as a team."""
    shares_board = False
    has_score = True
    has_second_chances = True
    carries_totals = False
    """Scores add up from round to round."""
    numbers_games = False
    """Each match is numbered on from its players' last."""
    most_players: int | None = None
    usual_limit: int | None = None

    def suits(self, variant: Variant) -> bool:
        """Line scores cannot be added up."""
        return not (self.carries_totals and variant.line)

    def line_up(self, ids: list[int], last: Match | None) -> list[int]:
        """Who plays, in order. Those listed first are sure to play. On a shared board they take turns to start."""
        playing = sorted(ids[: self.most_players])
        if len(playing) == 1 and self.needs_company:
            playing.append(COMPUTER)
        if last and self.shares_board and last.players[0].id in playing:
            after = playing.index(last.players[0].id) + 1
            return playing[after:] + playing[:after]
        return playing

    def open(self, match: Match) -> Match:
        """The match with its fresh games made ready."""
        return match

    def settle(self, match: Match, player_id: int) -> Match:
        """The match once this player's step, or their leaving, has had its effect on turns and winners."""
        raise NotImplementedError

    def next_round(self, match: Match) -> Match | None:
        """What follows a complete match that is not yet decided."""
        return None

    def wants_stand_in(self, leaver: Player) -> bool:
        """Whether the one player left would be handed a win that they never played for."""
        return self.needs_company and not leaver.has_arrived

    def roller(self, match: Match, player_id: int, usual: Roller) -> Roller:
        return usual

    def role(self, match: Match, player_id: int) -> str | None:
        return None

    def aim(self, match: Match, player_id: int) -> str:
        """The key, among the play screen's words, of what this player is trying to do."""
        return "lowestWins"

    def turn_number(self, match: Match) -> int | None:
        """Where turns are capped, which one is being played."""
        return None

    def is_capped(self, match: Match) -> bool:
        """Whether the turns have run out."""
        return False

    def board_seen(self, match: Match, player: Player) -> Board:
        """The board as it stands on the table."""
        return player.game.board

    def total(self, player: Player) -> int | None:
        return player.carried + (player.game.score or 0)
