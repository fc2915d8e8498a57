"""Carries out a plan: all of it in one write, or none."""

from collections import Counter

from sqlalchemy import select

from classroom.services.identity import account_links
from classroom.services.school import classes, colleagues, leavers, school_year, students
from classroom.services.school_import.choices import Choices
from classroom.services.school_import.keys import Keys
from classroom.services.school_import.listing import Listing
from classroom.services.school_import.plan import ClassPlan, Counts, Plan
from classroom.services.school_import.planning import plan_for
from classroom.services.school_import.staffing import Person
from classroom.services.teaching import practice
from classroom.store.db import db
from classroom.store.engine import writing
from classroom.store.models import SchoolClass, Student, Teacher

_MOST_ANNOUNCED = 5
"""A teacher's home page has a notice for each child who was moved out, which is no use for a whole class."""


class Outdated(Exception):
    """The school has changed since the preview, so that the import would do something else."""


def apply(listing: Listing, administrator: Teacher, choices: Choices, fingerprint: str) -> Counts:
    """`fingerprint` is that of the plan that she saw. Raises `Outdated` or `Problem`, and then changes nothing."""
    with writing():
        plan = plan_for(listing, administrator, choices)
        if plan.fingerprint != fingerprint:
            raise Outdated
        counts = plan.counts
        _carry_out(plan, administrator, Keys.of_this_school())
    return counts


def _carry_out(plan: Plan, administrator: Teacher, keys: Keys) -> None:
    invited = {each: _invite(each, administrator) for each in plan.invited}
    for each in plan.to_archive:
        school_year.archive(each)
    rooms = [(room, _set_up(room, invited, keys)) for room in plan.classes]
    _free_reused_ids(plan)
    last_years = {each.school_key: each for each in plan.to_archive}
    # Before the newcomers are given animals, so that more children keep the one on their card.
    _move({child.student: to for room, to in rooms for child in room.moved if child.student}, administrator)
    for room, school_class in rooms:
        _fill(room, school_class, keys)
        if room.school_class is None:
            practice.turn(school_class, True)
            if last := last_years.get(room.listed.key):
                school_year.keep_settings(last, school_class)


def _free_reused_ids(plan: Plan) -> None:
    """An id is one child's, so whoever had one that the file gives to another child loses it."""
    given_to = {child.listed.key: child.student for _room, child in plan.children if child.listed.key}
    for student in db.session.scalars(select(Student).where(Student.school_key.is_not(None))):
        if given_to.get(student.school_key or "", student) is not student:
            student.school_key = None
    db.session.flush()


def _move(moves: dict[Student, SchoolClass], administrator: Teacher) -> None:
    leaving = Counter(each.class_id for each in moves)
    announced = {each: to for each, to in moves.items() if leaving[each.class_id] <= _MOST_ANNOUNCED}
    students.move_all(announced, administrator)
    students.move_all({each: to for each, to in moves.items() if each not in announced})


def _invite(person: Person, administrator: Teacher) -> Teacher:
    teacher = Teacher(
        name=person.name,
        email=person.email,
        password_hash="",
        time_zone=administrator.time_zone,
        language=administrator.language,
    )
    db.session.add(teacher)
    db.session.flush()
    account_links.issue(teacher)
    return teacher


def _set_up(room: ClassPlan, invited: dict[Person, Teacher], keys: Keys) -> SchoolClass:
    owner, *others = (each.account or invited[each] for each in (room.owner, *room.shared_with))
    school_class = room.school_class
    if school_class is None:
        school_class = classes.create(owner, room.name, [], grades=room.listed.grades)
    if room.rename:
        classes.change(school_class, room.listed.name, school_class.language, school_class.way_in)
    if room.handover:
        colleagues.hand_over(school_class, owner)
    if others:
        school_class.co_teachers.extend(others)
        leavers.follow_teachers_of(school_class)
    school_class.school_key, school_class.listed_as = room.listed.key, keys.of_name(room.listed.name)
    return school_class


def _fill(room: ClassPlan, school_class: SchoolClass, keys: Keys) -> None:
    new = iter(students.enroll(school_class, [each.listed.name for each in room.added]))
    for child in room.children:
        student = child.student or next(new)
        student.school_key = child.listed.key or student.school_key
        student.listed_as = keys.of_name(str(child.listed.name))
        if child.rename:
            student.first, student.last = child.listed.name.first, child.listed.name.last
    for each in {child.student.school_class for child in room.children if child.rename and child.student}:
        students.relabel(each)
