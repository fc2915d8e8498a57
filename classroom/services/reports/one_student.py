"""A student's pages."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from statistics import median

from sqlalchemy import select

from classroom.game.formula import Sign
from classroom.game.question import Skill, Source
from classroom.learning.advice import Advice
from classroom.learning.facts import Facts
from classroom.learning.families.at_home import PLACE
from classroom.learning.levels.path import TOP
from classroom.learning.levels.progress import Progress
from classroom.learning.measures.figures import Accuracy, Results, Weekly
from classroom.learning.measures.habits import Habits, habits_in
from classroom.learning.record import counted_time
from classroom.services.evidence import fact_states, history, learners, measures
from classroom.services.evidence.scope import Scope
from classroom.services.reports import needs
from classroom.services.reports.whole_class import ClassFigures
from classroom.store.db import db, now
from classroom.store.engine import reading
from classroom.store.models import SchoolClass, Student, TryRow

TIMED_CALCULATIONS = 4000
"""More than a child answers in a usual year."""


@dataclass(frozen=True)
class StudentReport:
    """`results` and `weekly` cover the whole scope. What lies between them and `facts` covers the latest work."""

    results: Results
    weekly: Weekly
    thinking: dict[int, float]
    """Median seconds, by week."""
    asked_for_help: Accuracy
    """On so many of their calculations, leaving out checks, which give none."""
    supported: int
    """Calculations that had a picture showing from the start."""
    facts: Facts
    """Their states take no notice of the filter."""
    habits: Habits
    progress: Progress | None = None
    """Along the levels. None for a class that they have left."""
    advice: list[Advice] = field(default_factory=list)
    recent_since: date | None = None
    """The first day of the latest work, which is what their needs are judged on."""

    def low_marks(self, student_id: int) -> set[str]:
        """As on the class's page."""
        return ClassFigures(self.results, self.weekly).low_marks(student_id)

    @property
    def sign_in_hand(self) -> Sign | None:
        """The operation of their first need that has one, or else of the fact that they missed last, or met last.

        A fact beyond their level, which only finding that level asked, comes after all the others.
        """
        needed = (Sign(each.about) for each in self.advice if each.about in self.facts.signs)
        met, level = self.facts.met, self.progress.level if self.progress and self.progress.change else TOP
        latest = max(
            met,
            key=lambda fact: (PLACE.get(fact.usual, 0) <= level, not met[fact].run, met[fact].day),
            default=None,
        )
        return next(needed, latest.sign if latest else None)


@dataclass(frozen=True)
class TypicalTimes:
    by_week: dict[int, float]
    """Median seconds."""
    is_whole: bool
    """No earlier weeks are left out."""


def report(scope: Scope) -> StudentReport:
    assert scope.student_id is not None
    student, results = db.session.get_one(Student, scope.student_id), measures.results(scope)
    work = history.latest_work(scope, results.last_played).get(student.id, [])
    if scope.is_former_student:
        left = db.session.get_one(SchoolClass, scope.class_id)
        progress, facts = None, fact_states.in_class(left, [student])[student.id].facts
    else:
        standing = learners.of(student)
        progress = Progress.of(standing.learner, standing.day(now()))
        facts = fact_states.of(student, standing, work)
    in_games = [each for each in work if each.first.source != Source.CHECK]
    return StudentReport(
        results=results,
        weekly=measures.weekly(scope),
        thinking=_medians([(each.first.week, each.thinking_ms) for each in work]),
        asked_for_help=Accuracy(sum(each.asked_for_help for each in in_games), len(in_games)),
        supported=sum(each.first.is_pictured for each in work),
        facts=facts,
        habits=habits_in(work, are_all_signs=scope.sign is None),
        progress=progress,
        advice=needs.of(scope, results),
        recent_since=date.fromordinal(work[0].first.day) if work else None,
    )


def typical_times(scope: Scope) -> TypicalTimes:
    """Over the latest `TIMED_CALCULATIONS`."""
    columns = TryRow.__table__.c["minute", "week", "question", "ms"]
    first_tries = select(*columns).where(TryRow.skill == Skill.CALCULATE, TryRow.number == 1)
    latest = first_tries.order_by(TryRow.minute.desc()).limit(TIMED_CALCULATIONS + 1)
    rows = [
        row for _who, where in scope.slices(TryRow) for row in reading().execute(latest.where(*where)).all()
    ]
    rows.sort(key=lambda row: -row[0])
    times = [(week, counted_time(question, ms)) for _minute, week, question, ms in rows[:TIMED_CALCULATIONS]]
    return TypicalTimes(_medians(times), len(rows) <= TIMED_CALCULATIONS)


def _medians(times: list[tuple[int, int | None]]) -> dict[int, float]:
    by_week = defaultdict(list)
    for week, ms in times:
        if ms is not None:
            by_week[week].append(ms)
    return {week: median(each) / 1000 for week, each in by_week.items()}
