"""Starting, pausing and ending lessons."""

import secrets
from datetime import datetime

from flask_babel import gettext as _
from sqlalchemy import Select, func, select

from classroom.game.codec import load_variant
from classroom.game.formats import SOLO
from classroom.game.game import Tally
from classroom.game.variant import Variant
from classroom.learning.levels.level import OWN_LEVEL
from classroom.services.errors import Problem, found
from classroom.services.evidence.variant_names import VariantNames
from classroom.services.play import changes
from classroom.services.play.choosing import named_variants, offers
from classroom.services.teaching import plans
from classroom.services.teaching.plans import Plan
from classroom.store.db import db, now
from classroom.store.engine import writing
from classroom.store.models import Lesson, Member, SchoolClass, Student, Teacher
from classroom.store.models.lessons import LESSON_LAPSES

_RECENT = 20


def start(school_class: SchoolClass, plan: Plan, at: datetime | None = None) -> Lesson:
    """With a closing date it is an assignment, which disturbs nothing else. Raises `Problem`."""
    with writing(school_class.id):
        if school_class.archived_at:
            raise Problem(_("This class is archived. Bring it back on its Settings tab first."))
        for named in (plan.chosen, *plan.assigned.values()):
            plans.check_suits(plan.format, named)
        groups = plans.groups_for(school_class, plan)
        if plan.closes_at is None:
            _make_way(school_class, plan, at)
        lesson = row_for(school_class, plan, at)
        lesson.members = [
            Member(
                student_id=each,
                group=number,
                **named_variants.columns_of(plan.variant_for(each)),
                is_assigned=each in plan.assigned,
                is_away=each in plan.absent,
            )
            for number, group in enumerate(groups, 1)
            for each in group
        ]
        db.session.add(lesson)
        db.session.flush()
        changes.group_tablet_mates(lesson)
    return lesson


def row_for(school_class: SchoolClass, plan: Plan, at: datetime | None) -> Lesson:
    """With no members, and not yet stored."""
    is_plain_solo = plan.format == SOLO and not plan.chosen.is_own_level
    also_offered = [each for each in plan.also_offered if is_plain_solo and not each.is_own_level]
    return Lesson(
        class_id=school_class.id,
        **named_variants.columns_of(plan.chosen),
        offers=offers.dump([plan.chosen, *also_offered]) if also_offered else None,
        format=plan.format,
        tally=Tally.DONE_FOR_THEM if plan.chosen.is_own_level else plan.tally,
        grouping=plan.grouping,
        group_size=plan.size,
        limit=plan.limit,
        computer=plan.computer,
        goal=plan.goal,
        has_practice_dice=plan.has_practice_dice and is_plain_solo,
        is_station=plan.is_station and plan.format == SOLO,
        time_zone=school_class.teacher.time_zone,
        seed=secrets.token_hex(8),
        is_for_everyone=not plan.left_out,
        started_at=at or now(),
        active_at=at or now(),
        closes_at=plan.closes_at,
    )


def end(lesson: Lesson, at: datetime | None = None) -> None:
    """Every try so far is kept. Unfinished games stay unfinished, and so count for no score."""
    with writing(lesson.class_id):
        lesson.ended_at = lesson.ended_at or at or now()
        may_have_paused = lesson.is_paused or (lesson.is_practice and lesson.school_class.is_paused)
        if may_have_paused and not any(each.is_paused for each in running(lesson.school_class)):
            _resume(lesson.school_class)


def set_paused(lesson: Lesson, is_paused: bool) -> None:
    """A pause holds every tablet of the class, whatever it is playing, and any of its lessons can lift it."""
    with writing(lesson.class_id):
        if not lesson.is_open:
            return
        lesson.active_at = now()
        if is_paused:
            # A lesson's own pause outlasts the class's. Practice never ends, so it would stay paused for good.
            lesson.is_paused = not lesson.is_practice
            lesson.school_class.paused_until = now() + LESSON_LAPSES
        else:
            _resume(lesson.school_class)


def set_podium(lesson: Lesson, is_shown: bool) -> None:
    with writing(lesson.class_id):
        lesson.shows_podium = is_shown


def of(teacher: Teacher, lesson_id: int) -> Lesson:
    """Raises `NotFound` unless it is a lesson of one of her classes."""
    query = select(Lesson).join(SchoolClass).where(Lesson.id == lesson_id, SchoolClass.is_taught_by(teacher))
    return found(db.session.scalar(query.where(Lesson.is_listed())))


def latest(school_class: SchoolClass) -> Lesson | None:
    """The one for "Same as last time": the whole class's last lesson, or else anyone's, or else an assignment."""
    return db.session.scalar(_latest_first(school_class).limit(1))


def latest_assignment(school_class: SchoolClass) -> Lesson | None:
    return db.session.scalar(_latest_first(school_class).where(Lesson.closes_at.is_not(None)).limit(1))


def usual_tally(school_class: SchoolClass) -> Tally:
    """As she last chose it. At children's own levels there is no choice."""
    query = _latest_first(school_class).where(Lesson.preset.is_distinct_from(OWN_LEVEL))
    last = db.session.scalar(query.limit(1))
    return Tally(last.tally) if last else Tally.ALONE


def recent_variants(school_class: SchoolClass) -> list[Variant]:
    """Those of its last lessons, newest first. Own levels are no variant."""
    query = (
        select(Lesson.rules)
        .filter_by(class_id=school_class.id)
        .where(Lesson.preset.is_distinct_from(OWN_LEVEL), Lesson.is_listed())
        .order_by(Lesson.id.desc())
    )
    return [load_variant(rules) for rules in db.session.scalars(query.limit(_RECENT))]


def held_by(
    school_class: SchoolClass,
    or_with: Student | None = None,
    names: VariantNames | None = None,
    *,
    latest: int | None = None,
    and_also: int | None = None,
) -> list[tuple[int, datetime, str]]:
    """Each lesson's id, start and variant's name as the reader knows it, newest first. Practice once it is played.

    With `latest`, only so many; but practice, and the one whose id is `and_also`, however old they are.
    """
    is_played = Lesson.members.any(Member.joined_at.is_not(None))
    wanted = Lesson.held_in(school_class, or_with) & Lesson.is_listed() & (~Lesson.is_practice | is_played)
    query = select(
        *Lesson.__table__.c["id", "started_at", "variant_name", "preset", "rules", "is_practice"]
    ).where(wanted)
    if latest is not None:
        newest = select(Lesson.id).where(wanted).order_by(Lesson.id.desc()).limit(latest)
        query = query.where(Lesson.id.in_(newest) | Lesson.is_practice | (Lesson.id == and_also))
    names, named = names or VariantNames(school_class, or_with), {}
    held = []
    for row in db.session.execute(query.order_by(Lesson.id.desc())):
        # Translating a name takes longer than all the rest, and a year has only a few.
        if (key := row[2:]) not in named:
            named[key] = names.of(row)
        held.append((row.id, row.started_at, named[key]))
    return held


def count_in(school_class: SchoolClass) -> int:
    """Assignments too, but not practice."""
    query = select(func.count(Lesson.id)).filter_by(class_id=school_class.id, is_practice=False)
    return db.session.scalar(query.where(Lesson.is_listed())) or 0


def running(school_class: SchoolClass) -> list[Lesson]:
    """All that are open, assignments too, newest first. Practice is not among them."""
    return list(db.session.scalars(Lesson.open_in(school_class.id).filter_by(is_practice=False)))


def _latest_first(school_class: SchoolClass) -> "Select[Lesson]":
    order = (Lesson.closes_at.is_not(None), ~Lesson.is_for_everyone, Lesson.id.desc())
    return (
        select(Lesson)
        .filter_by(class_id=school_class.id, is_practice=False)
        .where(Lesson.is_listed())
        .order_by(*order)
    )


def _make_way(school_class: SchoolClass, plan: Plan, at: datetime | None) -> None:
    """The children of a new lesson leave their earlier ones. One that is left with nobody ends."""
    for before in running(school_class):
        if before.is_assignment:
            continue
        present = [each.student for each in before.members if each.student.class_id == school_class.id]
        leaving = [each for each in present if each.id not in plan.left_out]
        if len(leaving) == len(present):
            end(before, at)
        else:
            for student in leaving:
                changes.take_out(student, before)


def _resume(school_class: SchoolClass) -> None:
    school_class.paused_until = None
    for each in running(school_class):
        each.is_paused = False
    changes.restart_waits(school_class.id)
