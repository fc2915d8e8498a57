"""What the rest of the product may ask of play. Each call joins its caller's transaction, or makes its own."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import select, update

from classroom.game.formats import FORMATS, SOLO
from classroom.learning.grouping import in_groups
from classroom.services.evidence import rewards
from classroom.services.play import groups, leaving, named_variants, seats
from classroom.services.play.named_variants import NamedVariant
from classroom.store.db import db, now
from classroom.store.engine import writing
from classroom.store.models import Lesson, MatchRow, Member, PlaceRow, Student

# More than can be played while a restore runs.
_MARGIN = 1000


def admit(class_id: int, newcomers: Iterable[Student]) -> None:
    """Gives each new student their place."""
    with writing(class_id):
        db.session.add_all(PlaceRow(student_id=student.id) for student in newcomers)
        db.session.flush()


def take_out(student: Student, lesson: Lesson | None = None) -> None:
    """Lets the student's groups go on without them at once: in that lesson, or in all."""
    query = select(Member).join(Lesson).where(Member.student_id == student.id, Lesson.open_at(now()))
    with writing(student.class_id) as connection:
        for member in db.session.scalars(query.where(Lesson.format != SOLO)).all():
            if lesson is None or member.lesson_id == lesson.id:
                leaving.withdraw(connection, member, now())
                member.is_away = True


def release(student: Student) -> None:
    """For a child who is leaving their class: they are in no game of it, not even a solo one."""
    with writing(student.class_id) as connection:
        take_out(student)
        its_place = update(PlaceRow).filter_by(student_id=student.id)
        connection.execute(its_place.values(game_id=None, called_to=None, due_at=None))


def regroup(lesson: Lesson, moving: Sequence[Member], named: NamedVariant, group: int | None = None) -> None:
    """They leave their games, for that group or a new one, which plays that variant."""
    with writing(lesson.class_id) as connection:
        number = groups.unused_number(lesson) if group is None else group
        for member in moving:
            was_away = member.is_away
            leaving.withdraw(connection, member, now())
            member.group, member.is_away = number, was_away
            named_variants.assign(member, named)


def group_tablet_mates(lesson: Lesson) -> None:
    """Children who share a tablet play each other."""
    if lesson.is_solo:
        return
    with writing(lesson.class_id):
        for seated in seats.shared_in(lesson.class_id):
            by_rules = defaultdict(list)
            for student_id in seated:
                if member := db.session.get(Member, (student_id, lesson.id)):
                    by_rules[member.rules].append(member)
            for mates in by_rules.values():
                _group_up(lesson, mates)


def restart_waits(class_id: int) -> None:
    """Nobody in the class is taken to have walked away, or to be idle, for the time that has passed so far."""
    students = select(Student.id).filter_by(class_id=class_id)
    lessons = select(Lesson.id).filter_by(class_id=class_id).where(Lesson.open_at(now()))
    with writing(class_id) as connection:
        connection.execute(update(PlaceRow).where(PlaceRow.student_id.in_(students)).values(active_at=now()))
        in_groups_now = update(MatchRow).where(MatchRow.lesson_id.in_(lessons), MatchRow.group.is_not(None))
        connection.execute(in_groups_now.values(active_at=now()))


def recount_stars(student: Student) -> None:
    """After their tries have come to count for someone else, or someone else's for them."""
    with writing(student.class_id) as connection:
        stars = rewards.stars_of(student)
        connection.execute(update(PlaceRow).filter_by(student_id=student.id).values(stars=stars))


def carry_over(live: sqlite3.Connection, restored: sqlite3.Connection) -> None:
    """Raises a backup's steps and versions past those of the database that it replaces, so that none repeats."""
    places = live.execute(
        "SELECT step + :margin, version + :margin, student_id FROM places", {"margin": _MARGIN}
    )
    restored.execute("BEGIN")
    restored.executemany(
        "UPDATE places SET step = max(step, ?), version = max(version, ?) WHERE student_id = ?", places
    )
    restored.execute("COMMIT")
    # Last, since a database that has not been migrated has no such column.
    restored.executemany(
        "UPDATE classes SET version = max(version, ?) WHERE id = ?",
        live.execute("SELECT version, id FROM classes"),
    )


def _group_up(lesson: Lesson, mates: list[Member]) -> None:
    """A full group of them that is playing already is left as it is."""
    size = FORMATS[lesson.format].most_players or len(mates)
    sizes = Counter(each.group for each in mates)
    to_group = {each.student_id: each for each in mates if sizes[each.group] < size}
    for ids in in_groups(list(to_group), size):
        first = to_group[ids[0]]
        if len(ids) > 1 or len(groups.present_with(first)) > 1:
            regroup(lesson, [to_group[each] for each in ids], named_variants.in_row(first))
