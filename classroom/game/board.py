"""The tiles, and which of them are open."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

Move = frozenset[int]


@dataclass(frozen=True)
class Board:
    tiles: tuple[int, ...]
    open: frozenset[int]

    @classmethod
    def fresh(cls, tiles: tuple[int, ...]) -> "Board":
        return cls(tiles, frozenset(tiles))

    @property
    def is_shut(self) -> bool:
        return not self.open

    @property
    def open_tiles(self) -> list[int]:
        return sorted(self.open)

    @property
    def total(self) -> int:
        return sum(self.open)

    @property
    def line(self) -> int:
        """The open tiles read from left to right as one number."""
        return int("".join(map(str, self.open_tiles)) or 0)

    def shut(self, move: Move) -> "Board":
        return replace(self, open=self.open - move)

    def moves(self, target: int, max_tiles: int | None = None) -> Iterator[Move]:
        """Every legal move, those with the highest tiles first."""
        if target > 0:
            for tiles in _sums(sorted(self.open, reverse=True), target, max_tiles or len(self.open)):
                yield frozenset(tiles)

    def can_make(self, target: int, max_tiles: int | None = None) -> bool:
        return any(self.moves(target, max_tiles))


def _sums(descending: list[int], target: int, most: int) -> Iterator[tuple[int, ...]]:
    if sum(descending[:most]) < target:
        return
    for index, tile in enumerate(descending):
        if tile == target:
            yield (tile,)
        elif tile < target:
            for rest in _sums(descending[index + 1 :], target - tile, most - 1):
                yield (tile, *rest)
