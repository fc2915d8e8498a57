"""The one-time link that makes a server's first account."""

import secrets

from sqlalchemy import select

from classroom.store.db import db
from classroom.store.models import Setting, Teacher

_SETUP_TOKEN = "setup-token"


def make_setup_token() -> None:
    """On the first start, inside `writing`."""
    db.session.add(Setting(key=_SETUP_TOKEN, value=secrets.token_hex(12)))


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
