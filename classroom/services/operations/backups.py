"""Backing up and restoring SQLite. A school with PostgreSQL uses that server's own tools."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import gettempdir

from flask_babel import gettext as _
from sqlalchemy import URL, create_engine, select

from classroom.services.errors import Problem
from classroom.services.identity import first_account
from classroom.services.operations import installation
from classroom.services.play import changes
from classroom.store import backups, engine, migrate
from classroom.store.db import db, now
from classroom.store.faults import Fault, Unusable, fault_of
from classroom.store.models import SchoolClass

# Short of a day, so that a laptop which is opened at about the same time each morning never skips one.
_DAILY = timedelta(hours=20)
MOST_BYTES_AT_ONCE = 5 * 1024 * 1024
_CHUNK = 64 * 1024


def database_file() -> Path | None:
    return Path(str(db.engine.url.database)) if db.engine.dialect.name == "sqlite" else None


def last_daily(database: Path) -> datetime | None:
    return next((taken for taken, _file in backups.kept(database, backups.Kind.DAILY)), None)


def back_up_if_due() -> None:
    database = database_file()
    if database and first_account.has_teacher():
        last = last_daily(database)
        if last is None or abs(now() - last) > _DAILY:
            backups.keep(database, backups.Kind.DAILY)


def back_up(database: Path, to: Path) -> None:
    """Raises `Problem` rather than write over the database, or over a file that is no backup."""
    if to.resolve() in (Path(f"{database.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")):
        raise Problem(_("That is the database itself: choose another file for the backup."))
    if to.is_dir() or not to.parent.is_dir():
        raise Problem(_("%(path)s must name a file in a folder that exists.", path=to))
    if to.exists():
        with to.open("rb") as file:
            if file.read(15) not in (b"", b"SQLite format 3"):
                raise Problem(_("%(path)s is already there, and is no backup: choose another name.", path=to))
    backups.copy(database, to)


def as_download(database: Path) -> Iterator[bytes]:
    with backups.checked_copy(database, Path(gettempdir())) as draft, draft.open("rb") as file:
        yield from iter(partial(file.read, _CHUNK), b"")


def is_long_download(database: Path) -> bool:
    return database.stat().st_size > MOST_BYTES_AT_ONCE


def class_versions() -> frozenset[tuple[int, int]]:
    return frozenset(
        (key, version) for key, version in db.session.execute(select(SchoolClass.id, SchoolClass.version))
    )


def restore(backup: Path, database: Path) -> Path | None:
    """Gives where the data that it replaced is kept. The backup is checked and migrated first, on a copy."""
    if not backup.is_file():
        raise Problem(_("There is no file %(path)s.", path=backup))
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with backups.checked_copy(backup, database.parent, "ro") as draft:
            _bring_up_to_date(draft)
            _carry_over(database, draft)
            return backups.put_back(draft, database)
    except (sqlite3.Error, Unusable) as error:
        if fault_of(error) in (Fault.DAMAGED, Fault.FOREIGN):
            raise Problem(
                _("%(path)s is damaged, or is no backup; nothing was changed.", path=backup)
            ) from None
        raise


def _bring_up_to_date(draft: Path) -> None:
    own = create_engine(URL.create("sqlite", database=str(draft)))
    engine.configure(own)
    try:
        migrate.upgrade(own, back_up=False)
    finally:
        own.dispose()


def _carry_over(database: Path, draft: Path) -> None:
    """Running workers hold the secret key, and tablets count on steps and versions that never repeat."""
    with suppress(sqlite3.Error), backups.connect(database) as live, backups.connect(draft) as restored:
        key = live.execute("SELECT value, key FROM settings WHERE key = ?", [installation.SECRET_KEY])
        restored.executemany("UPDATE settings SET value = ? WHERE key = ?", key)
        changes.carry_over(live, restored)
