"""One run on one board, as an immutable value. `play.step` leads from each position to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import accumulate

from classroom.game.board import Board
from classroom.game.formula import Sign
from classroom.game.question import Question
from classroom.game.reading import Part, Reading
from classroom.game.roll import Roll, readings_of, targets_of
from classroom.game.variant import Variant

QUICK_QUESTIONS = 3
"""In a second chance."""


class Phase(StrEnum):
    ROLL = "roll"
    ANSWER = "answer"
    TILES = "tiles"
    QUICK = "quick"
    """One calculation outside a roll. It is held as a roll with that one reading."""
    TALLY = "tally"
    OVER = "over"


class Tally(StrEnum):
    """Who adds up the score."""

    ALONE = "alone"
    STEPS = "steps"
    DONE_FOR_THEM = "none"


@dataclass(frozen=True)
class Game:
    variant: Variant
    tally: Tally
    board: Board
    phase: Phase = Phase.ROLL
    rolls: int = 0
    questions: int = 0

    # The rest is about the latest roll, and is cleared by the next.
    roll: Roll | None = None
    reading: int | None = None
    """In `answer`, the missed reading that must be finished. In `tiles`, the one that gave the target."""
    part: int | None = None
    target: int | None = None
    solved: frozenset[int] = frozenset()
    ruled_out: frozenset[int] = frozenset()
    """Targets that the student has rightly said cannot be made."""
    asked: Mapping[str, Question] = field(default_factory=dict)
    moved: tuple[int, ...] = ()
    quick_done: int = 0

    chances_used: int = 0
    """It lasts the whole game, and counts a second chance from its first question."""

    @classmethod
    def fresh(cls, variant: Variant, tally: Tally = Tally.ALONE) -> "Game":
        return cls(variant, tally, Board.fresh(variant.tiles))

    @property
    def readings(self) -> tuple[Reading, ...]:
        return readings_of(self.variant, self.roll) if self.roll else ()

    @property
    def chances_left(self) -> int:
        return self.variant.second_chances - self.chances_used

    @property
    def is_calculating(self) -> bool:
        return self.phase in (Phase.ANSWER, Phase.QUICK)

    @property
    def score(self) -> int | None:
        return self.variant.score_of(self.board) if self.phase is Phase.OVER else None

    @property
    def roll_has_move(self) -> bool:
        return self.roll is not None and any(map(self.can_make, targets_of(self.variant, self.roll)))

    def between_rolls(self) -> "Game":
        """With nothing left of the latest roll."""
        return Game(
            self.variant,
            self.tally,
            self.board,
            Phase.ROLL,
            self.rolls,
            self.questions,
            chances_used=self.chances_used,
        )

    def asks_missing_number(self, reading: Reading) -> bool:
        if self.roll and self.roll.question:
            return self.roll.is_missing
        return self.variant.asks_missing_number(reading.formula)

    def can_make(self, target: int) -> bool:
        return self.board.can_make(target, self.variant.max_tiles)

    @property
    def topic(self) -> str | None:
        """The key in `asked` of what the student is being asked, if that is settled."""
        if self.is_calculating and self.reading is not None:
            return f"reading {self.reading}"
        if self.phase is Phase.TILES:
            return f"target {self.target}"
        return "score" if self.phase is Phase.TALLY else None

    @property
    def question(self) -> Question | None:
        return self.asked.get(self.topic) if self.topic else None

    @property
    def parts(self) -> tuple[Part, ...]:
        """The steps of the calculation in hand: the missed reading's, or the score's, a tile at a time."""
        if self.phase is Phase.TALLY:
            tiles = self.board.open_tiles
            totals = accumulate(tiles)
            return tuple(
                Part(so_far, Sign.ADD, tile, so_far + tile)
                for so_far, tile in zip(totals, tiles[1:], strict=False)
            )
        if self.is_calculating and self.reading is not None:
            return self.readings[self.reading].parts
        return ()

    @property
    def current_part(self) -> Part | None:
        return None if self.part is None else self.parts[self.part]
