"""Games that belong together, and who plays them. Solo play is a match of one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from classroom.game.game import Game, Phase
from classroom.game.variant import Variant

COMPUTER = -1
"""The computer player's id."""
NOBODY = 0
"""The id of a player who has been deleted."""


@dataclass(frozen=True)
class Player:
    id: int
    game: Game
    has_arrived: bool = True
    is_away: bool = False
    """They left, and the match went on without them."""
    is_out: bool = False
    carried: int = 0
    """Their total from the earlier rounds of a race."""
    turns: int = 0
    last_total: int | None = None
    """In a duel, what their own tiles totaled when their last turn ended."""

    @property
    def is_computer(self) -> bool:
        return self.id == COMPUTER

    @property
    def is_in(self) -> bool:
        return not (self.is_away or self.is_out)

    @property
    def has_finished(self) -> bool:
        return self.game.phase is Phase.OVER


@dataclass(frozen=True)
class Match:
    """One game for each player. Each round of a race is a `Match` that carries the totals of the one before."""

    format: str
    players: tuple[Player, ...]
    limit: int | None = None
    """The total that puts a player out of a race, or the turns each in a duel."""
    number: int = 1
    """Which round of a race, or which game of the same dice."""
    seed: str | None = None
    turn: int | None = None
    """Whose turn it is, where players do not all play at once."""
    is_complete: bool = False
    winners: tuple[int, ...] | None = None
    """None until the match is decided, which in a race may take further rounds."""

    @property
    def variant(self) -> Variant:
        return self.players[0].game.variant

    @property
    def awaited(self) -> tuple[Player, ...]:
        """Everyone who may act."""
        return tuple(each for each in self.players if self.may_act(each.id))

    def may_act(self, player_id: int) -> bool:
        if not self.is_complete and self.turn in (None, player_id):
            for each in self.players:
                if each.id == player_id:
                    return each.is_in and not each.has_finished
        return False

    def has(self, player_id: int) -> bool:
        return any(each.id == player_id and each.is_in for each in self.players)

    def plays(self, player_id: int) -> bool:
        """As `has`, but also true of one who is out of a race."""
        return any(each.id == player_id and not each.is_away for each in self.players)

    def player(self, player_id: int) -> Player:
        return next(each for each in self.players if each.id == player_id)

    def game_of(self, player_id: int) -> Game:
        return self.player(player_id).game

    def with_player(self, player: Player) -> "Match":
        return replace(self, players=tuple(player if each.id == player.id else each for each in self.players))

    def with_ids(self, ids: Mapping[int, int]) -> "Match":
        """The same match, with these players under other ids."""
        return replace(
            self,
            players=tuple(replace(each, id=ids.get(each.id, each.id)) for each in self.players),
            turn=None if self.turn is None else ids.get(self.turn, self.turn),
            winners=self.winners and tuple(ids.get(each, each) for each in self.winners),
        )

    def won_by(self, winners: tuple[int, ...]) -> "Match":
        return replace(self, turn=None, is_complete=True, winners=winners)


def lowest(totals: dict[int, int]) -> tuple[int, ...]:
    """The ids with the lowest total. Ties share."""
    return tuple(each for each, total in totals.items() if total == min(totals.values()))
