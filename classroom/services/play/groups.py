"""Who is in which group of a lesson, as children come and go."""

from collections import Counter
from datetime import datetime

from sqlalchemy import Connection, bindparam, func, select, update

from classroom.game.formats import FORMATS
from classroom.learning.grouping import Grouping
from classroom.services.play import seats
from classroom.store.db import db
from classroom.store.models import Lesson, MatchRow, Member
from classroom.store.prepared import Prepared

_HERE = Prepared(
    update(Member).where(Member.student_id == bindparam("student"), Member.lesson_id == bindparam("lesson"))
)


def mark_here(
    connection: Connection, student_id: int, lesson_id: int, joined_at: datetime | None = None
) -> None:
    """They are no longer away, and so are in their group's next match."""
    joining = {"joined_at": joined_at} if joined_at else {}
    _HERE(connection, student=student_id, lesson=lesson_id, is_away=False, **joining)


def present_with(member: Member) -> dict[int, Member]:
    """The members of their group who are here, or still expected."""
    query = select(Member).filter_by(lesson_id=member.lesson_id, group=member.group, is_away=False)
    return {each.student_id: each for each in db.session.scalars(query.order_by(Member.student_id))}


def unused_number(lesson: Lesson) -> int:
    highest = (select(func.max(table.group)).filter_by(lesson_id=lesson.id) for table in (Member, MatchRow))
    return 1 + max(db.session.scalar(query) or 0 for query in highest)


def rehome(lesson: Lesson, member: Member) -> bool:
    """Moves a child who is alone to a short group that is here, and one too many out of a duel. Whether it did."""
    before = member.group
    company = len(present_with(member)) - 1
    most = FORMATS[lesson.format].most_players
    if most and company >= most:
        member.group, company = unused_number(lesson), 0
    if not company and lesson.grouping != Grouping.BY_HAND:
        sharing = {student for seated in seats.shared_in(lesson.class_id) for student in seated}
        query = select(Member).filter_by(lesson_id=lesson.id, rules=member.rules, is_away=False)
        others = [
            each for each in db.session.scalars(query.order_by(Member.student_id)) if each is not member
        ]
        sizes = Counter(each.group for each in others)
        hosts = (
            each for each in others if each.joined_at and not sharing & {each.student_id, member.student_id}
        )
        member.group = next(
            (each.group for each in hosts if sizes[each.group] < lesson.group_size), member.group
        )
    db.session.flush()
    return member.group != before
