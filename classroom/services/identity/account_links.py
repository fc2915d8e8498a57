"""One-time links that invite a colleague or reset a password, so that no mail server is needed."""

import secrets
from datetime import timedelta

from flask_babel import gettext as _
from sqlalchemy import delete

from classroom.services.errors import Problem, found
from classroom.services.identity import accounts
from classroom.store.db import db, now
from classroom.store.engine import writing
from classroom.store.models import AccountLink, Teacher

DAYS_VALID = 7


def issue(teacher: Teacher | None = None) -> str:
    """The token of an invitation; or, for a teacher, of a reset that replaces any earlier one."""
    token = secrets.token_hex(16)
    with writing():
        if teacher:
            db.session.execute(delete(AccountLink).filter_by(teacher_id=teacher.id))
        db.session.add(AccountLink(token=token, teacher=teacher, expires_at=now() + timedelta(DAYS_VALID)))
    return token


def with_token(token: str) -> AccountLink | None:
    link = db.session.get(AccountLink, token)
    return link if link and link.expires_at > now() else None


def accept_invitation(token: str, name: str, email: str, password: str, time_zone: str) -> Teacher:
    with writing():
        db.session.delete(found(with_token(token)))
        if accounts.with_email(email):
            raise Problem(_("That email already has an account here. Sign in with it, or use another."))
        return accounts.create(name, email, password, time_zone)


def reset_password(token: str, password: str) -> Teacher:
    with writing():
        link = found(with_token(token))
        teacher = found(link.teacher)
        db.session.delete(link)
        accounts.set_password(teacher, password)
    return teacher
