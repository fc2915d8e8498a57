"""Moving a school from SQLite to PostgreSQL."""

from pathlib import Path

from flask_babel import gettext as _
from sqlalchemy import URL

from classroom.services.errors import Problem
from classroom.store import backups, engine, migrate, transfer


def to_postgresql(database: Path, url: URL) -> dict[str, int]:
    """Gives the number of rows in each table. The file is only read. Raises `Problem`, having moved nothing."""
    if backups.is_in_use(database):
        raise Problem(_("The data is in use, and later answers would be left behind: stop the server first."))
    try:
        with backups.checked_copy(database, database.parent) as draft, engine.opened(url) as target:
            with engine.opened(URL.create("sqlite", database=str(draft))) as own:
                migrate.upgrade(own, back_up=False)
            with backups.connect(draft) as source:
                return transfer.copy_all(source, target)
    except transfer.HoldsData:
        raise Problem(
            _("That PostgreSQL database already holds data, and has not been touched: name an empty one.")
        ) from None
    except transfer.Miscounted as error:
        raise Problem(
            _("Not every row of “%(table)s” arrived, so nothing was moved.", table=str(error))
        ) from None
