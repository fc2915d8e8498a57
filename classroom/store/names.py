"""How children's names are written out and put in order, whether they come from a model, a row or a class list."""

import unicodedata
from collections.abc import Iterable
from typing import Protocol, TypeVar


class _HasName(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...


_Child = TypeVar("_Child", bound=_HasName)


def full_name(first: str, last: str) -> str:
    return f"{first} {last}".strip()


def sort_key(name: str) -> str:
    """Puts Émile between Ella and Eva."""
    return "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))


def by_name(students: Iterable[_Child]) -> list[_Child]:
    return sorted(students, key=lambda student: (sort_key(student.name), student.id))
