"""Sets a listing beside what is stored, and says what would change. It changes nothing itself."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from classroom.services.identity import accounts
from classroom.services.school import leavers
from classroom.services.school_import.child_matching import ChildMatch, ChildMatching
from classroom.services.school_import.choices import Choices, Tick
from classroom.services.school_import.class_matching import ClassMatch, match_classes
from classroom.services.school_import.keys import Keys
from classroom.services.school_import.listing import ListedChild, ListedClass, Listing
from classroom.services.school_import.plan import ChildPlan, ClassPlan, Plan
from classroom.services.school_import.staffing import Person, Staff
from classroom.store import alphabet
from classroom.store.db import db
from classroom.store.models import SchoolClass, Student, Teacher


def plan_for(listing: Listing, administrator: Teacher, choices: Choices) -> Plan:
    """Raises `Problem` if the file's ids belong to other children here."""
    keys, by_email = Keys.of_this_school(), {each.email: each for each in accounts.everyone()}
    query = select(SchoolClass).options(
        selectinload(SchoolClass.students), selectinload(SchoolClass.co_teachers)
    )
    here = db.session.scalars(query.order_by(SchoolClass.id)).all()
    are_open = [each for each in here if not each.archived_at]
    from_files = [each for each in are_open if each.school_key]
    new_year = choices.tick("new-year", default=False) if from_files else None
    to_archive = from_files if new_year else []

    rooms = match_classes(
        listing.classes, [each for each in are_open if each not in to_archive], by_email, choices
    )
    going_on = {key: each.school_class for key, each in rooms.items() if each.holds}
    everyone = [student for each in here for student in each.students]
    children = ChildMatching(listing.classes, everyone, going_on, keys, choices)
    # Last year's classes still say who their teachers are.
    staff = Staff(
        listing.classes, {each.school_key or "": each for each in to_archive} | going_on, by_email, choices
    )
    planner = _Planner(administrator, keys, choices, staff, children)
    strays = listing.strays
    offered = [
        planner.of_class(each, rooms.get(each.key), is_stray=each in strays) for each in listing.classes
    ]
    offered.sort(key=lambda each: alphabet.key(each.listed.name))

    return Plan(
        listing,
        offered,
        new_year,
        to_archive,
        _unlisted(are_open, offered),
        [each for each in from_files if each not in (*to_archive, *going_on.values())],
        children.namesakes(),
        staff.strangers(listing.classes),
    )


def _unlisted(are_open: Sequence[SchoolClass], offered: Sequence[ClassPlan]) -> list[Student]:
    """Those whom an earlier file listed, or who are in a class of this one."""
    listed = {child.student for room in offered for child in room.children}
    is_included = {each.school_class: each.include.is_on for each in offered}
    return [
        student
        for each in are_open
        for student in each.students
        if student not in listed and is_included.get(each, student.listed_as is not None)
    ]


class _Planner:
    def __init__(
        self, administrator: Teacher, keys: Keys, choices: Choices, staff: Staff, children: ChildMatching
    ) -> None:
        self._administrator, self._keys, self._choices = administrator, keys, choices
        self._staff, self._children = staff, children
        self._of_leavers = leavers.ids_of_their_classes()

    def of_class(self, listed: ListedClass, match: ClassMatch | None, *, is_stray: bool) -> ClassPlan:
        school_class = match.school_class if match and match.holds else None
        people = self._staff.of(listed)
        teachers = [each for each in people if each.may_teach]
        owner, handover, having = self._owner(listed, school_class, teachers)
        return ClassPlan(
            listed,
            self._choices.tick("class", listed.key, default=bool(school_class) or not is_stray),
            match,
            people,
            self._staff.to_ask_about(listed),
            owner,
            handover,
            [each for each in teachers if each not in (owner, *having)],
            self._rename(school_class, listed.name) if school_class else None,
            [
                self._of_child(child, self._children.matches.get((listed.key, n)), school_class)
                for n, child in enumerate(listed.children)
            ],
        )

    def _owner(
        self, listed: ListedClass, school_class: SchoolClass | None, teachers: list[Person]
    ) -> tuple[Person, Tick | None, list[Person]]:
        """Also whether it is handed over, and who has it now.

        Unless she ticks it, no class is taken from whoever made it, or from a teacher who shares it with the file's.
        """
        if school_class is None:
            return teachers[0] if teachers else Person.of(self._administrator), None, []
        having = [Person.of(each) for each in (school_class.teacher, *school_class.co_teachers)]
        if not teachers or having[0] in teachers:
            return having[0], None, having
        is_newcomer = bool(school_class.school_key) and teachers[0] not in having
        handover = self._choices.tick("handover", listed.key, default=is_newcomer)
        return teachers[0] if handover else having[0], handover, having

    def _of_child(self, listed: ListedChild, match: ChildMatch | None, to: SchoolClass | None) -> ChildPlan:
        if match is None or not match.holds:
            return ChildPlan(listed, match, is_moved=False, rename=None)
        student = match.student
        rename = self._rename(student, str(listed.name))
        # A school's file often lags behind what the teacher knows.
        if student.class_id in self._of_leavers:
            comes_back = self._choices.tick("comes-back", student.id, default=False)
            return ChildPlan(listed, match, comes_back.is_on, rename, comes_back)
        return ChildPlan(listed, match, student.school_class is not to, rename)

    def _rename(self, record: Student | SchoolClass, name: str) -> Tick | None:
        """Only when the school has changed the name since its last file, and unticked if a teacher has too."""
        if record.name == name or record.listed_as in (None, self._keys.of_name(name)):
            return None
        is_untouched = record.listed_as == self._keys.of_name(record.name)
        return self._choices.tick("rename", record.__tablename__, record.id, default=is_untouched)
