"""How a class's week has gone, and who needs their teacher: for her home page."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from classroom.learning.advice import Advice, Kind
from classroom.learning.measures.figures import AT_LEVELS, Figures
from classroom.services.evidence import measures
from classroom.services.evidence.scope import Scope
from classroom.services.reports import needs
from classroom.store.db import monday_of, now, week_of
from classroom.store.models import SchoolClass, Student
from classroom.store.names import by_name


@dataclass(frozen=True)
class Week:
    monday: date
    is_this_week: bool
    figures: Figures
    played: list[Student]
    not_played: list[Student]
    """Both are of the children who are in the class now."""
    left: int
    only_checked: int
    """These many are not among `played`, though `figures` holds their answers."""

    @property
    def has_own_levels(self) -> bool:
        return any(each in self.figures.scores for each in AT_LEVELS)


def latest(school_class: SchoolClass) -> Week | None:
    """This week; or last week, until someone plays; or None, if nobody played in either."""
    scope, students = Scope.of_class(school_class), by_name(school_class.students)
    this_monday = monday_of(week_of(now(), scope.zone.key))
    for monday in (this_monday, this_monday - timedelta(weeks=1)):
        results = measures.results(replace(scope, since=monday, until=monday + timedelta(6)))
        if played := [each for each in students if each.id in results.last_in_game]:
            others = [each for each in students if each.id not in results.last_in_game]
            left = results.others_than(each.id for each in students)
            only_checked = sum(each.id in results.last_played for each in others)
            return Week(monday, monday == this_monday, results.together, played, others, left, only_checked)
    return None


def who_needs_help(school_class: SchoolClass) -> list[tuple[Advice, list[Student]]]:
    """Each need with its children, the largest first. Those who have left the class are left out."""
    students = by_name(school_class.students)
    named = [
        (need, [each for each in students if each.id in need.student_ids])
        for need in needs.of(Scope.of_class(school_class))
        if need.kind is not Kind.READY
    ]
    return sorted((pair for pair in named if pair[1]), key=lambda pair: -len(pair[1]))
