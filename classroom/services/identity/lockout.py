"""Makes one child or one account wait after wrong passwords. Never by address, since a whole school shares one."""

from datetime import timedelta

from classroom.store.db import db, now
from classroom.store.engine import NO_CLASS, writing
from classroom.store.models import Student
from classroom.store.models.accounts import Guessable

FIRST_WAIT = timedelta(minutes=1)
LONGEST_WAIT = timedelta(minutes=15)
_DOUBLINGS = 4


def take_a_try(who: Guessable, free_tries: int) -> bool:
    """Whether they may try now. The try counts as wrong until `forgive`, so many at once gain nothing."""
    with writing(_class_of(who)):
        db.session.refresh(who, with_for_update=True)
        if who.is_locked:
            return False
        who.wrong_tries += 1
        if who.wrong_tries >= free_tries:
            who.locked_until = now() + min(
                FIRST_WAIT * 2 ** min(who.wrong_tries - free_tries, _DOUBLINGS), LONGEST_WAIT
            )
    return True


def forgive(who: Guessable) -> None:
    if who.wrong_tries or who.locked_until:
        with writing(_class_of(who)):
            who.wrong_tries, who.locked_until = 0, None


def _class_of(who: Guessable) -> int:
    return who.class_id if isinstance(who, Student) else NO_CLASS
