"""Changing a student's part in a lesson that is under way."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from sqlalchemy import select

from classroom.game.codec import dump_variant
from classroom.game.formats import FORMATS, SOLO
from classroom.learning.grouping import in_groups
from classroom.services.identity import tablets
from classroom.services.play import groups, leaving, places
from classroom.services.teaching import plans
from classroom.services.teaching.variants import NamedVariant
from classroom.store.db import db, now
from classroom.store.engine import writing
from classroom.store.models import Lesson, Member, Student


def of(lesson: Lesson, student_id: int) -> Member | None:
    return db.session.get(Member, (student_id, lesson.id))


def add(lesson: Lesson, student_id: int) -> Member:
    """In a group of their own, from which they join one that is short when they arrive."""
    with writing():
        places.refresh_class(lesson.class_id)
        member = of(lesson, student_id) or _latecomer(lesson, student_id, groups.unused_number(lesson))
        db.session.add(member)
    return member


def welcome(class_id: int, newcomers: Sequence[Student]) -> None:
    """Puts children who have just joined a class into its open lessons."""
    query = select(Lesson).filter_by(class_id=class_id, is_for_everyone=True).where(Lesson.open_at(now()))
    for lesson in db.session.scalars(query).all():
        numbered = enumerate(newcomers, groups.unused_number(lesson))
        db.session.add_all(_latecomer(lesson, student.id, group) for group, student in numbered)


def set_variant(lesson: Lesson, student_id: int, named: NamedVariant, *, for_group: bool = False) -> None:
    """From their next tap. Unless their group goes with them, they leave it, since a match has one variant."""
    plans.check_suits(lesson.format, named)
    with writing():
        member = add(lesson, student_id)
        moving = [each for each in lesson.members if each.group == member.group] if for_group else [member]
        _regroup(moving, groups.unused_number(lesson), named.name, dump_variant(named.variant))
        for each in moving:
            each.is_assigned = each.rules != lesson.rules


def join_group_of(lesson: Lesson, student_id: int, host_id: int) -> None:
    """They take the group's variant, and practice until its next match."""
    with writing():
        member, host = add(lesson, student_id), add(lesson, host_id)
        if member.group == host.group:
            return
        if len(groups.present_with(host)) >= (FORMATS[lesson.format].most_players or len(lesson.members) + 1):
            # A duel is for two, so the pair starts afresh, and the host's partner is found another.
            _regroup([host], groups.unused_number(lesson), host.variant_name, host.rules)
        _regroup([member], host.group, host.variant_name, host.rules)


def group_tablet_mates(lesson: Lesson) -> None:
    """Children who share a tablet play each other."""
    if lesson.is_solo:
        return
    with writing():
        for seated in tablets.shared_in(lesson.class_id):
            by_rules = defaultdict(list)
            for student_id in seated:
                if member := of(lesson, student_id):
                    by_rules[member.rules].append(student_id)
            for mates in by_rules.values():
                _group_up(lesson, mates)


def leave(student: Student) -> None:
    """Lets the student's groups go on without them at once."""
    query = select(Member).join(Lesson).where(Member.student_id == student.id, Lesson.open_at(now()))
    with writing() as connection:
        places.lock_class(connection, student.class_id)
        for member in db.session.scalars(query.where(Lesson.format != SOLO)).all():
            leaving.withdraw(connection, member, now())
            member.is_away = True


def _group_up(lesson: Lesson, student_ids: list[int]) -> None:
    """A full group of them that is playing already is left as it is."""
    size = FORMATS[lesson.format].most_players or len(student_ids)
    mates = {each: db.session.get_one(Member, (each, lesson.id)) for each in student_ids}
    sizes = Counter(each.group for each in mates.values())
    for ids in in_groups([each for each in student_ids if sizes[mates[each].group] < size], size):
        first = mates[ids[0]]
        if len(ids) > 1 or len(groups.present_with(first)) > 1:
            _regroup(
                [mates[each] for each in ids], groups.unused_number(lesson), first.variant_name, first.rules
            )


def _regroup(moving: Sequence[Member], group: int, variant_name: str, rules: str) -> None:
    with writing() as connection:
        for member in moving:
            places.lock_class(connection, member.student.class_id)
            was_away = member.is_away
            leaving.withdraw(connection, member, now())
            member.group, member.variant_name, member.rules = group, variant_name, rules
            member.is_away = was_away


def _latecomer(lesson: Lesson, student_id: int, group: int) -> Member:
    plays = {"variant_name": lesson.variant_name, "rules": lesson.rules}
    return Member(student_id=student_id, lesson_id=lesson.id, group=group, is_away=True, **plays)
