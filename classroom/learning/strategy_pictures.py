"""The picture with which a level opens. It shows what the level's strategy says, which a hint's picture may not."""

from typing import Any

from classroom.game.reading import from_text
from classroom.learning.levels.level import Level
from classroom.learning.pictures import Picture, picture_for, picture_of_count

Band = dict[str, Any]


def _band(label: str, count: int, circles: int, squares: int = 0, *, is_faint: bool = False) -> Band:
    """Equal groups, side by side over one label."""
    return {"label": label, "count": count, "each": [circles, squares], "is_faint": is_faint}


def _groups(*bands: Band, whole: str | None = None, spans: int | None = None) -> Picture:
    """`whole` is written over the first `spans` groups, or over all."""
    count = spans or sum(band["count"] for band in bands)
    return {"kind": "groups", "bands": list(bands), "whole": whole and {"label": whole, "count": count}}


def _split(first: int, second: int, size: int) -> Picture:
    """A product as two easier ones."""
    labels = [f"{count} × {size}" if count > 1 else str(size) for count in (first, second)]
    return _groups(_band(labels[0], first, size), _band(labels[1], second, 0, size))


def _frames(*groups: int) -> Picture:
    return {"kind": "frames", "groups": list(groups), "taken": 0}


_BY_LEVEL = {
    "dots-6": {"kind": "dots", "groups": [4, 1]},
    "one-more": picture_of_count([3, 1], numbered_from=1),
    "sums-5": picture_of_count([3, 2], numbered_from=3),
    "add-1-2": picture_of_count([6, 2], numbered_from=6),
    "sums-10": picture_of_count([5, 3], numbered_from=5),
    "take-10": _groups(_band("5", 1, 5), _band("?", 1, 0, 3), whole="8"),
    "doubles": _groups(*[_band("5 + 1", 1, 5, 1)] * 2),
    "near-doubles": _groups(_band("6", 1, 6), _band("6 + 1", 1, 6, 1)),
    "halves": _groups(_band("7", 1, 7), _band("7", 1, 0, 7), whole="14"),
    "facts-20": _frames(9, 6),
    "three-dice": _frames(6, 4, 3),
    "tens": _groups(_band("40", 4, 10), _band("30", 3, 0, 10)),
    "times-2": _split(1, 1, 7),
    "times-10": _groups(_band("7 × 10", 7, 10)),
    "times-5": _groups(_band("5 × 7", 5, 7), _band("5 × 7", 5, 7, is_faint=True), whole="10 × 7"),
    "times-4": _split(2, 2, 7),
    "times-3": _split(2, 1, 7),
    "times-9": _groups(_band("9 × 7", 9, 7), _band("− 7", 1, 7, is_faint=True), whole="10 × 7"),
    "times-6": _split(5, 1, 7),
    "times-8": _split(4, 4, 7),
    "times-7": _split(5, 2, 8),
    "tables-mixed": _groups(_band("8 × 5", 5, 8), _band("8", 1, 0, 8)),
    "times-tens": _groups(*[_band("30", 3, 10)] * 4),
    "teens-times": _split(10, 3, 4),
    "multiply-then": _groups(_band("4 × 5", 4, 5), _band("+ 3", 1, 0, 3)),
    "parentheses": _groups(*[_band("2 + 3", 1, 2, 3)] * 4, whole="4 × 5"),
    "four-operations": _groups(
        _band("", 3, 6, is_faint=True), _band("24 ÷ 4", 1, 6), _band("+ 5", 1, 0, 5), whole="24", spans=4
    ),
}


def picture_of_strategy(level: Level) -> Picture:
    """A level that has none of its own gets the picture that help would show for its example."""
    if level.key in _BY_LEVEL:
        return _BY_LEVEL[level.key]
    example = from_text(level.example)
    if not example.parts:
        return picture_of_count([example.value], numbered_from=1)
    part = example.parts[0]
    if example.signs == "÷":
        return _groups(_band(f"? × {part.right}", part.value, part.right), whole=str(part.left))
    return picture_for(part, missing_number=level.is_missing)
