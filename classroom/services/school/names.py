"""Children's names: reading them as typed, and telling them apart."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from classroom.store.names import full_name

MAX_NAME = 60
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_SUFFIX = re.compile(r"(?i)[js]r\.?|i{2,3}|iv")


@dataclass(frozen=True)
class Name:
    first: str
    last: str = ""

    def __str__(self) -> str:
        return full_name(self.first, self.last)

    @property
    def key(self) -> str:
        """The same for two ways of typing one name."""
        return _folded(str(self))


def tidy(text: str) -> str:
    """On one line, with single spaces and no control characters. All else stays as typed."""
    return " ".join(_INVISIBLE.sub(" ", text).split())


def is_suffix(text: str) -> bool:
    """Such as `Jr.` or `III`."""
    return bool(_SUFFIX.fullmatch(text))


def split_name(text: str) -> Name:
    """From `First Last` or `Last, First`."""
    last, _comma, first = (piece.strip() for piece in tidy(text).partition(","))
    if first and last and not is_suffix(first):
        return Name(first, last)
    first, _space, last = tidy(text).strip(", ").partition(" ")
    first = first.rstrip(",")
    return Name(first, last)


def labels_for(names: Sequence[Name]) -> list[str]:
    """Each first name, with as few letters of the last name, or failing that a number, as make it unique."""
    last_names = defaultdict(set)
    for name in names:
        last_names[_folded(name.first)].add(_folded(name.last))
    totals = Counter(name.key for name in names)
    seen: Counter[str] = Counter()
    labels = []
    for name in names:
        others = last_names[_folded(name.first)] - {_folded(name.last)}
        label = f"{name.first} {_shortest_unlike(name.last, others)}".strip()
        seen[name.key] += 1
        labels.append(f"{label} {seen[name.key]}" if totals[name.key] > 1 else label)
    return labels


def _shortest_unlike(last: str, others: set[str]) -> str:
    if not others:
        return ""
    last = unicodedata.normalize("NFC", last)
    for length in range(1, len(last)):
        if last[length - 1].isalpha() and not any(
            other.startswith(_folded(last[:length])) for other in others
        ):
            return f"{last[:length]}."
    return last


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold().replace("’", "'")
