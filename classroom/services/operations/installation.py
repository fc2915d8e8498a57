"""Getting a database ready to serve, and the secrets that belong to the server as a whole."""

import secrets
from contextlib import suppress

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from classroom.store.db import db
from classroom.store.engine import writing
from classroom.store.migrate import upgrade
from classroom.store.models import Setting, Teacher

SECRET_KEY = "secret-key"
_SETUP_TOKEN = "setup-token"
_ADDRESS = "teachers-address"


def prepare() -> None:
    """Migrates, and on the first start makes the secrets. Call it once, before any worker starts."""
    upgrade(db.engine)
    if db.session.get(Setting, SECRET_KEY):
        return
    # Another server that is starting on the same PostgreSQL may make them first.
    with suppress(IntegrityError), writing():
        db.session.add(Setting(key=SECRET_KEY, value=secrets.token_hex(32)))
        db.session.add(Setting(key=_SETUP_TOKEN, value=secrets.token_hex(12)))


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


def has_teacher() -> bool:
    return db.session.scalar(select(Teacher.id).limit(1)) is not None


def setup_token() -> str | None:
    """The key to the first account, or None once that exists."""
    if has_teacher():
        return None
    return db.session.get_one(Setting, _SETUP_TOKEN, with_for_update=True).value


def is_setup_token(token: str) -> bool:
    expected = setup_token()
    return expected is not None and secrets.compare_digest(expected.encode(), token.encode())
