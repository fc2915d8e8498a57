"""The statements of signing in and playing, compiled once.

SQLite answers one of them in less time than SQLAlchemy takes to pass it on, so there they go straight to the
driver, with SQLAlchemy's own SQL and, but for times, its conversions. On PostgreSQL they take the usual way.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import CompoundSelect, Connection, Delete, Dialect, Insert, Select, Update
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.types import TypeEngine

from classroom.store.db import UtcTime
from classroom.store.engine import sqlite_of

Statement = Select[*tuple[Any, ...]] | CompoundSelect[*tuple[Any, ...]] | Insert | Update | Delete
Conversion = Callable[[Any], Any]
Conversions = list[tuple[int, Conversion]]


class Prepared:
    """As with `Connection.execute`, the names of the values decide the columns of an insert or an update.

    Defaults that are worked out in Python are not applied, and None is always NULL.
    """

    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def __call__(self, connection: Connection, **values: Any) -> Sequence[Any]:
        """The rows, if the statement gives any."""
        if connection.dialect.name != "sqlite":
            result = connection.execute(self._statement, values)
            return result.all() if result.returns_rows else ()
        names = tuple(values)
        if (compiled := self._compiled.get(names)) is None:
            compiled = self._compiled[names] = _Compiled.of(self._statement, names, connection.dialect)
        return compiled.run(connection, values)


@dataclass(frozen=True)
class _Compiled:
    sql: str
    order: Sequence[str]
    constants: Mapping[str, Any]
    to_store: Conversions
    to_read: Conversions
    row: Callable[[list[Any]], Any]

    @classmethod
    def of(cls, statement: Statement, names: tuple[str, ...], dialect: Dialect) -> "_Compiled":
        compiled = statement.compile(dialect=dialect, column_keys=list(names))
        assert isinstance(compiled, SQLCompiler)
        assert not compiled.prefetch, "A column's default has to be given"
        order = compiled.positiontup or []
        columns = list(statement.exported_columns)
        binds = (_to_store(compiled.binds[name].type, dialect) for name in order)
        results = (_to_read(each.type, dialect) for each in columns)
        return cls(
            compiled.string,
            order,
            {name: compiled.binds[name].value for name in order if not compiled.binds[name].required},
            [(place, convert) for place, convert in enumerate(binds) if convert],
            [(place, convert) for place, convert in enumerate(results) if convert],
            namedtuple("Row", [str(each.key) for each in columns], rename=True)._make,  # type: ignore[attr-defined]
        )

    def run(self, connection: Connection, values: Mapping[str, Any]) -> list[Any]:
        given = {**self.constants, **values}
        arguments = _converted([given[name] for name in self.order], self.to_store)
        rows = sqlite_of(connection).execute(self.sql, arguments)
        return [self.row(_converted(list(row), self.to_read)) for row in rows]


def _converted(cells: list[Any], conversions: Conversions) -> list[Any]:
    for place, convert in conversions:
        if cells[place] is not None:
            cells[place] = convert(cells[place])
    return cells


def _to_store(kind: TypeEngine[Any], dialect: Dialect) -> Conversion | None:
    return _time_as_text if isinstance(kind, UtcTime) else kind.dialect_impl(dialect).bind_processor(dialect)


def _to_read(kind: TypeEngine[Any], dialect: Dialect) -> Conversion | None:
    if isinstance(kind, UtcTime):
        return _time_from_text
    return kind.dialect_impl(dialect).result_processor(dialect, None)


# An action stores the same time in several columns.
@lru_cache(maxsize=8)
def _time_as_text(time: datetime) -> str:
    """The text that SQLAlchemy stores."""
    return time.astimezone(UTC).isoformat(" ", "microseconds").removesuffix("+00:00")


def _time_from_text(text: str) -> datetime:
    return datetime.fromisoformat(text + "Z")
