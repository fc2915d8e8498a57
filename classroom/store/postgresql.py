"""What makes PostgreSQL keep the promises that SQLite keeps by itself."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import URL, Connection, text

from classroom.store.lock_wait import SECONDS_TO_WAIT

# Enough for a worker's lanes, which are never all full at once.
CONNECTIONS_KEPT, CONNECTIONS_SPARE = 14, 6
_CONNECTING = {"connect_timeout": "5", "tcp_user_timeout": "30000", "client_encoding": "utf8"}

_EVERYTHING = 0x53544243
# The second limit frees the lock of a server that has frozen, or dropped off the network, while holding it.
_LIMITS = (
    "set_config('lock_timeout', :wait, true), set_config('idle_in_transaction_session_timeout', '20s', true)"
)
# For the locks on rows that the transaction goes on to take.
_THEN = f"set_config('lock_timeout', '{SECONDS_TO_WAIT}s', true)"
_LOCK_EVERYTHING = text(f"SELECT {_LIMITS}, pg_advisory_xact_lock({_EVERYTHING}), {_THEN}")
_LOCK_CLASS = text(
    f"SELECT {_LIMITS}, pg_advisory_xact_lock_shared({_EVERYTHING}), "
    f"pg_advisory_xact_lock({_EVERYTHING}, CAST(:class_id AS integer)), {_THEN}"
)


def engine_options(url: URL) -> dict[str, Any]:
    return {
        "pool_pre_ping": True,
        "pool_size": CONNECTIONS_KEPT,
        "max_overflow": CONNECTIONS_SPARE,
        "connect_args": {name: value for name, value in _CONNECTING.items() if name not in url.query},
    }


def isolate(connection: Connection, *, will_write: bool) -> None:
    """A page's queries all see one moment. A write sees what was committed while it waited for its lock."""
    driver = connection.connection.dbapi_connection
    assert driver is not None
    connection.dialect.set_isolation_level(driver, "READ COMMITTED" if will_write else "REPEATABLE READ")


def lock(connection: Connection, class_id: int | None, seconds: float = SECONDS_TO_WAIT) -> None:
    """Until the transaction ends. Writes to different classes go side by side, and any other goes alone."""
    # To PostgreSQL, 0 means no limit.
    wait = f"{max(1, round(1000 * seconds))}ms"
    if class_id is None:
        connection.execute(_LOCK_EVERYTHING, {"wait": wait})
    else:
        connection.execute(_LOCK_CLASS, {"wait": wait, "class_id": class_id})


def wait_for_lock_on_everything(connection: Connection) -> None:
    """With no limit, since it may be held by another server that is migrating."""
    connection.execute(text(f"SELECT pg_advisory_xact_lock({_EVERYTHING})"))


def storable(value: Any) -> Any:
    """PostgreSQL's text cannot hold a NUL, or even be compared with one."""
    return value.replace("\0", "\N{REPLACEMENT CHARACTER}") if isinstance(value, str) else value


def make_storable(
    _connection: Connection, _cursor: Any, statement: str, values: Any, _context: Any, _is_many: bool
) -> tuple[str, Any]:
    return statement, _all_storable(values)


def _all_storable(values: Any) -> Any:
    if isinstance(values, Mapping):
        return {name: storable(value) for name, value in values.items()}
    return [_all_storable(each) for each in values] if isinstance(values, list) else values
