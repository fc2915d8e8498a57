"""Starting, pausing and ending lessons."""

import secrets
from datetime import UTC, datetime

from flask_babel import gettext as _
from sqlalchemy import select, update

from classroom.game.codec import dump_variant, load_variant
from classroom.game.formats import SOLO
from classroom.game.variant import Variant
from classroom.services.errors import Problem, found
from classroom.services.play import offers, places
from classroom.services.school import classes
from classroom.services.teaching import members, plans
from classroom.services.teaching.plans import Plan
from classroom.store.db import db, now
from classroom.store.engine import writing
from classroom.store.models import Lesson, MatchRow, Member, PlaceRow, SchoolClass, Teacher

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_RECENT = 20


def start(school_class: SchoolClass, plan: Plan, at: datetime | None = None) -> Lesson:
    """A lesson for everyone ends the class's others, unless they have a closing date. Raises `Problem`."""
    with writing(school_class.id):
        if school_class.archived_at:
            raise Problem(_("This class is archived. Bring it back on its Settings tab first."))
        for named in (plan.chosen, *plan.assigned.values()):
            plans.check_suits(plan.format, named)
        groups = plans.groups_for(school_class, plan)
        for before in running(school_class):
            if before.closes_at is None and not plan.left_out:
                end(before, at)
        lesson = Lesson(
            class_id=school_class.id,
            variant_name=plan.chosen.name,
            rules=dump_variant(plan.chosen.variant),
            offers=offers.dump([plan.chosen, *plan.also_offered])
            if plan.also_offered and plan.format == SOLO
            else None,
            format=plan.format,
            tally=plan.tally,
            grouping=plan.grouping,
            group_size=plan.size,
            limit=plan.limit,
            computer=plan.computer,
            goal=plan.goal,
            has_practice_dice=plan.has_practice_dice and plan.format == SOLO,
            time_zone=school_class.teacher.time_zone,
            seed=secrets.token_hex(8),
            is_for_everyone=not plan.left_out,
            started_at=at or now(),
            closes_at=plan.closes_at,
        )
        lesson.members = [
            Member(
                student_id=each,
                group=number,
                variant_name=plan.variant_for(each).name,
                rules=dump_variant(plan.variant_for(each).variant),
                is_assigned=each in plan.assigned,
                is_away=each in plan.absent,
            )
            for number, group in enumerate(groups, 1)
            for each in group
        ]
        db.session.add(lesson)
        db.session.flush()
        members.group_tablet_mates(lesson)
        places.refresh_class(school_class.id)
    return lesson


def end(lesson: Lesson, at: datetime | None = None) -> None:
    """Every try so far is kept. Unfinished games stay unfinished, and so count for no score."""
    with writing(lesson.class_id):
        places.refresh_class(lesson.class_id)
        lesson.ended_at = lesson.ended_at or at or now()


def set_paused(lesson: Lesson, is_paused: bool) -> None:
    with writing(lesson.class_id) as connection:
        places.refresh_class(lesson.class_id)
        lesson.is_paused = is_paused
        # Time spent listening to the teacher is nobody walking away, so every wait starts afresh.
        students = select(Member.student_id).filter_by(lesson_id=lesson.id)
        its_places = update(PlaceRow).where(PlaceRow.student_id.in_(students))
        connection.execute(its_places.where(PlaceRow.due_at.is_not(None)).values(due_at=_LONG_AGO))
        connection.execute(its_places.values(active_at=now()))
        connection.execute(update(MatchRow).filter_by(lesson_id=lesson.id).values(active_at=now()))


def set_podium(lesson: Lesson, is_shown: bool) -> None:
    with writing(lesson.class_id):
        lesson.shows_podium = is_shown


def of(teacher: Teacher, lesson_id: int) -> Lesson:
    """Raises `NotFound` unless it is a lesson of one of her classes."""
    lesson = found(db.session.get(Lesson, lesson_id))
    classes.of(teacher, lesson.class_id)
    return lesson


def latest(school_class: SchoolClass) -> Lesson | None:
    return db.session.scalar(
        select(Lesson).filter_by(class_id=school_class.id).order_by(Lesson.id.desc()).limit(1)
    )


def recent_variants(school_class: SchoolClass) -> list[Variant]:
    """Those of its last lessons, newest first."""
    query = select(Lesson.rules).filter_by(class_id=school_class.id).order_by(Lesson.id.desc())
    return [load_variant(rules) for rules in db.session.scalars(query.limit(_RECENT))]


def held_by(school_class: SchoolClass) -> list[tuple[int, datetime, str]]:
    """Each lesson's id, start and variant's name, newest first."""
    query = select(Lesson.id, Lesson.started_at, Lesson.variant_name).filter_by(class_id=school_class.id)
    return [(key, at, name) for key, at, name in db.session.execute(query.order_by(Lesson.id.desc()))]


def running(school_class: SchoolClass) -> list[Lesson]:
    """Newest first."""
    query = select(Lesson).filter_by(class_id=school_class.id).where(Lesson.open_at(now()))
    return list(db.session.scalars(query.order_by(Lesson.id.desc())))
