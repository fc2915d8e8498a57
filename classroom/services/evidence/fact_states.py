"""The state of each of a child's facts today, which is the same for every page and download.

It rests on all their work, whatever a page is filtered by. A class that they have left sees only its own.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select

from classroom.game.question import Skill
from classroom.learning.facts import Facts, remember
from classroom.learning.levels.codec import LEARNER_FORMAT, load_learner
from classroom.learning.levels.learner import PLACING, Answered, Bounds, Learner
from classroom.learning.levels.path import LEVELS, start_for
from classroom.learning.memory import Memory
from classroom.learning.record import Calculation
from classroom.learning.supports import Support
from classroom.services.evidence import history, learners
from classroom.services.evidence.learners import Standing
from classroom.services.evidence.scope import Scope
from classroom.store.db import day_of, now, time_of
from classroom.store.engine import reading
from classroom.store.models import Correction, LearnerRow, SchoolClass, Student, TryRow

_MOST_AT_ONCE = 20_000
_EVIDENCE = (TryRow.number == 1, TryRow.skill == Skill.CALCULATE, ~TryRow.is_supported)
_COLUMNS = TryRow.__table__.c["id", "question", "minute", "right", "ms"]


@dataclass(frozen=True)
class Knows:
    facts: Facts
    level: str | None
    """The key of the one that they had come to when they last began a game at their own, if they have been placed."""


def of(student: Student, standing: Standing | None = None, work: Iterable[Calculation] = ()) -> Facts:
    """`standing` is theirs, if the caller has it already. `work` gives the result its `evidence`."""
    standing = standing or learners.read(reading(), student.id)
    return _judged(student, standing.learner.memory, standing.time_zone, work)


def in_class(school_class: SchoolClass, students: Sequence[Student]) -> dict[int, Knows]:
    """For some of its roll, in the same few queries however many they are."""
    zone = school_class.teacher.time_zone
    here = [each.id for each in students if each.class_id == school_class.id]
    stored = select(LearnerRow.student_id, LearnerRow.summary).where(
        LearnerRow.student_id.in_(here), _is_usable(zone)
    )
    kept: dict[int, Learner] = defaultdict(Learner)
    kept |= {student_id: load_learner(summary) for student_id, summary in reading().execute(stored)}
    queries = _not_summarized(here, zone)
    if gone := [each.id for each in students if each.id not in here]:
        slices = Scope.of_class(school_class).slices(TryRow)
        queries += [select(who, *_COLUMNS).where(*where, *_EVIDENCE, who.in_(gone)) for who, where in slices]
    day, tries = cache(lambda minute: day_of(time_of(minute), zone)), defaultdict(list)
    for query in queries:
        for row in map(tuple, reading().execute(query).all()):
            tries[row[0]].append(row)
    for student_id, own in tries.items():
        answers = ((question, day(minute), right, ms) for _, _id, question, minute, right, ms in sorted(own))
        remember(kept[student_id].memory, answers)
    return {
        each.id: Knows(_judged(each, kept[each.id].memory, zone), _last_level(kept[each.id]))
        for each in students
    }


def is_far_behind(school_class: SchoolClass) -> bool:
    """Whether so much has not been summarized that finding everyone's level would hold up the server."""
    own, _given = _not_summarized([each.id for each in school_class.students], school_class.teacher.time_zone)
    return reading().execute(own.offset(_MOST_AT_ONCE).limit(1)).first() is not None


def level_of(school_class: SchoolClass, student: Student) -> str:
    """Its key. Until they are placed it is the best guess, and once they have left, the last that they played here."""
    if student.class_id == school_class.id:
        return LEVELS[learners.read(reading(), student.id).level].key
    firsts = [
        each.first for each in history.calculations_in(Scope.seen_from(school_class, student))[student.id]
    ]
    if played := [each.level for each in firsts if each.level and each.level != PLACING]:
        return played[-1]
    lowest, highest = school_class.lowest_grade, school_class.highest_grade
    learner = Learner(Bounds(start_for(None if lowest is None or highest is None else (lowest, highest))))
    for each in firsts:
        learner.take(Answered(each.question, each.right, each.ms, each.day, each.is_pictured, each.level))
    return LEVELS[learner.level()].key


def _judged(
    student: Student, remembered: Mapping[str, Memory], zone: str, work: Iterable[Calculation] = ()
) -> Facts:
    is_timed = Support.UNTIMED not in student.supports.split()
    return Facts(work, remembered=remembered, today=day_of(now(), zone), is_timed=is_timed)


def _last_level(learner: Learner) -> str | None:
    return learner.changes[-1].level if learner.changes else None


def _is_usable(zone: str) -> ColumnElement[bool]:
    return (LearnerRow.format == LEARNER_FORMAT) & (LearnerRow.time_zone == zone)


def _not_summarized(student_ids: list[int], zone: str) -> list[Select[*tuple[Any, ...]]]:
    """The evidence that came after each one's summary: their own, and what a correction has given them."""
    since = (
        select(Student.id, *_COLUMNS)
        .outerjoin_from(Student, LearnerRow, (LearnerRow.student_id == Student.id) & _is_usable(zone))
        .where(Student.id.in_(student_ids), *_EVIDENCE, TryRow.id > func.coalesce(LearnerRow.last_try, 0))
    )
    is_corrected = select(Correction.student_id).where(Correction.covering(TryRow)).exists()
    return [
        since.join(TryRow, TryRow.student_id == Student.id).where(~is_corrected),
        since.join(Correction, Correction.counts_for == Student.id).join(TryRow, Correction.covering(TryRow)),
    ]
