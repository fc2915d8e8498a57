"""The `db` object, and the column types that all models share."""

from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from flask import g
from flask_sqlalchemy import SQLAlchemy
from flask_sqlalchemy.session import Session
from sqlalchemy import (
    BigInteger,
    Connection,
    DateTime,
    Dialect,
    ForeignKey,
    Integer,
    MetaData,
    Text,
    TypeDecorator,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

_FIRST_MONDAY = date(1970, 1, 5)


class UtcTime(TypeDecorator[datetime]):
    """Takes and gives aware datetimes, and stores them in UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Tiles(TypeDecorator[frozenset[int]]):
    """A set of tiles, stored as their numbers with spaces between."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: frozenset[int] | None, dialect: Dialect) -> str | None:
        return None if value is None else " ".join(map(str, sorted(value)))

    def process_result_value(self, value: str | None, dialect: Dialect) -> frozenset[int] | None:
        return None if value is None else frozenset(map(int, value.split()))


class Base(DeclarativeBase):
    # A migration can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )


Base.registry.update_type_annotation_map({datetime: UtcTime, str: Text})


def connection() -> Connection:
    """The one that this request or command uses for everything. `engine` gives it back."""
    found: Connection | None = g.get("connection")
    if found is None:
        found = g.connection = db.engine.connect()
    return found


class _Session(Session):
    """It joins the connection's transaction only once it is used, so a try, which is all Core, never pays for it."""

    def get_bind(self, *_args: Any, **_options: Any) -> Connection:
        return connection()


db = SQLAlchemy(
    model_class=Base, session_options={"class_": _Session, "join_transaction_mode": "rollback_only"}
)

Id = Annotated[int, mapped_column(primary_key=True)]
# SQLite numbers rows only for a key declared INTEGER, which there has 64 bits already.
BigId = Annotated[int, mapped_column(BigInteger().with_variant(Integer, "sqlite"), primary_key=True)]

NEVER_REUSE_IDS = {"sqlite_autoincrement": True}
"""For tables whose ids appear in addresses and exports, where a deleted row's must not name another."""


def owned_by(table: str, **options: Any) -> Mapped[Any]:
    """A reference to the row that this one is deleted with."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def now() -> datetime:
    return datetime.now(UTC)


def minute_of(time: datetime) -> int:
    """Minutes since 1970, which take less room in an index than a time."""
    return int(time.timestamp()) // 60


def time_of(minute: int) -> datetime:
    return datetime.fromtimestamp(60 * minute, UTC)


def day_of(time: datetime, zone: str) -> int:
    """In that time zone, as `date.toordinal` numbers it."""
    return time.astimezone(ZoneInfo(zone)).toordinal()


def week_of(time: datetime, zone: str) -> int:
    """Weeks, Monday to Sunday in that time zone, since 1970."""
    return (time.astimezone(ZoneInfo(zone)).date() - _FIRST_MONDAY).days // 7


def monday_of(week: int) -> date:
    return _FIRST_MONDAY + timedelta(weeks=week)
