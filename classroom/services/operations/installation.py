"""Getting a database ready to serve, and the secrets that belong to the server as a whole."""

import secrets

from classroom.services.identity import first_account
from classroom.store.db import db
from classroom.store.engine import writing
from classroom.store.migrate import upgrade
from classroom.store.models import Setting

SECRET_KEY = "secret-key"
_ADDRESS = "teachers-address"


def prepare() -> None:
    """Migrates, and on the first start makes the secrets. Call it once, before any worker starts."""
    upgrade(db.engine)
    if db.session.get(Setting, SECRET_KEY):
        return
    with writing():
        # Another server that is starting on the same database may have had the lock first.
        if db.session.get(Setting, SECRET_KEY) is None:
            db.session.add(Setting(key=SECRET_KEY, value=secrets.token_hex(32)))
            first_account.make_setup_token()


def secret_key() -> str:
    return db.session.get_one(Setting, SECRET_KEY).value


def note_teachers_address(address: str) -> None:
    """So that commands can print whole links."""
    with writing():
        db.session.merge(Setting(key=_ADDRESS, value=address))


def teachers_address() -> str:
    """As the server last gave it."""
    noted = db.session.get(Setting, _ADDRESS)
    return noted.value if noted else "http://localhost:8000"
