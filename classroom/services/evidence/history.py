"""Children's calculations, read back for `classroom.learning` to reason about."""

from collections import defaultdict
from dataclasses import replace

from sqlalchemy import desc, select

from classroom.game.question import Skill
from classroom.learning.figures import Weekly
from classroom.learning.record import Calculation, Tried, calculations
from classroom.services.evidence.scope import Scope, credited_to_student
from classroom.store.db import monday_of
from classroom.store.engine import reading
from classroom.store.models import TryRow

RECENT_WEEKS = 6
RECENT_CALCULATIONS = 2000
_FOR_PRACTICE_DICE = 300


def calculations_in(scope: Scope) -> defaultdict[int, list[Calculation]]:
    """By student, oldest first."""
    rows = scope.rows(TryRow)
    query = select(rows.c.id, rows.c.student_id, *rows.c[Tried._fields]).where(
        rows.c.skill == Skill.CALCULATE
    )
    tries = defaultdict(list)
    for row in sorted(map(tuple, reading().execute(query))):
        tries[row[1]].append(Tried._make(row[2:]))
    return defaultdict(list, {student: calculations(own) for student, own in tries.items()})


def recent_part(scope: Scope, weekly: Weekly) -> Scope:
    """The latest weeks with any play: six, or fewer where those already hold plenty."""
    weeks, count = [], 0
    for week, accuracy in sorted(weekly.totals().items(), reverse=True)[:RECENT_WEEKS]:
        if count < RECENT_CALCULATIONS:
            weeks.append(week)
            count += accuracy.questions
    since = monday_of(weeks[-1]) if weeks else scope.since
    return replace(scope, since=max(since, scope.since) if since and scope.since else since)


def latest_of(student_id: int) -> list[Calculation]:
    """For the practice dice."""
    columns = TryRow.__table__.c
    own = select(columns.minute, columns.id, *columns[Tried._fields]).where(columns.skill == Skill.CALCULATE)
    query = credited_to_student(TryRow, own).order_by(desc("minute"), desc("id")).limit(_FOR_PRACTICE_DICE)
    rows = reading().execute(query, {"student": student_id}).all()
    return calculations(Tried._make(row[2:]) for row in reversed(rows))
