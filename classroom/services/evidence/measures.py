"""Counts the stored tries and games of a scope into the figures of `classroom.learning.figures`."""

from collections import defaultdict

from sqlalchemy import bindparam, func, select

from classroom.game.question import Skill
from classroom.game.variant import Variant
from classroom.learning.figures import Accuracy, Results, Weekly
from classroom.learning.growth import Count
from classroom.phrases.presets import name_for_reader
from classroom.services.evidence.scope import Scope
from classroom.store.db import db
from classroom.store.engine import reading
from classroom.store.models import Correction, GameRow, MatchRow, SchoolClass, Student, TryRow
from classroom.store.prepared import Prepared

_BEST = Prepared(
    select(GameRow.score)
    .outerjoin(
        Correction,
        (Correction.tablet_id == GameRow.tablet_id) & (Correction.student_id == GameRow.student_id),
    )
    .where(
        GameRow.student_id == bindparam("student"),
        GameRow.variant == bindparam("variant"),
        GameRow.is_fair,
        GameRow.score.is_not(None),
        Correction.student_id.is_(None) | (Correction.counts_for == GameRow.student_id),
    )
    .order_by(GameRow.score)
    .limit(1)
)
_games_in_lesson = select(GameRow.id).filter_by(
    lesson_id=bindparam("lesson"), student_id=bindparam("student")
)
_QUESTIONS = Prepared(select(func.count()).where(TryRow.game_id.in_(_games_in_lesson), TryRow.number == 1))


def results(scope: Scope) -> Results:
    found = Results()
    for who, where in scope.slices(TryRow):
        kinds = (who.label("who"), TryRow.skill, TryRow.signs)
        query = (
            select(*kinds, func.count().filter(TryRow.right), func.count(), func.max(TryRow.minute))
            .where(*where, TryRow.number == 1)
            .group_by(*kinds)
        )
        for student, skill, signs, right, count, minute in reading().execute(query):
            found.last_played[student] = max(minute, found.last_played.get(student, 0))
            for figures in (found.together, found.by_student[student]):
                figures.count_questions(Skill(skill), signs, Accuracy(right, count))
    for who, where in scope.slices(GameRow):
        outcomes = (who.label("who"), GameRow.variant, GameRow.score, GameRow.is_fair)
        games = select(*outcomes, func.count()).where(*where, GameRow.rolls.is_not(None)).group_by(*outcomes)
        for student, variant, score, is_fair, count in reading().execute(games):
            for figures in (found.together, found.by_student[student]):
                figures.count_games(variant, score, is_fair, count)
    return found


def weekly(scope: Scope) -> Weekly:
    counts = defaultdict(list)
    for who, where in scope.slices(TryRow):
        kinds = (who.label("who"), TryRow.signs, TryRow.variant, TryRow.week)
        query = select(*kinds, func.count().filter(TryRow.right), func.count()).group_by(*kinds)
        first_tries = query.where(*where, TryRow.number == 1, TryRow.skill == Skill.CALCULATE)
        for student, signs, variant, week, right, questions in reading().execute(first_tries):
            counts[student].append(Count((variant, signs), week, right, questions))
    return Weekly(counts)


def by_lesson(scope: Scope) -> dict[int, dict[int, Accuracy]]:
    """Arithmetic accuracy, by lesson and then by student."""
    found: dict[int, dict[int, Accuracy]] = defaultdict(lambda: defaultdict(Accuracy))
    for who, where in scope.slices(TryRow):
        kinds = (who.label("who"), TryRow.lesson_id)
        query = select(*kinds, func.count().filter(TryRow.right), func.count()).group_by(*kinds)
        first_tries = query.where(*where, TryRow.number == 1, TryRow.skill == Skill.CALCULATE)
        for student, lesson, right, questions in reading().execute(first_tries):
            found[lesson][student] += Accuracy(right, questions)
    return found


def variant_names(school_class: SchoolClass) -> dict[str, str]:
    """By fingerprint, each under the name that it had when last played, as the reader knows it."""
    students = select(Student.id).filter_by(class_id=school_class.id)
    played_as = select(Correction.student_id).where(Correction.counts_for.in_(students))
    latest = select(func.max(GameRow.id)).where(GameRow.student_id.in_(students.union(played_as)))
    query = (
        select(MatchRow.fingerprint, MatchRow.variant_name, MatchRow.preset)
        .join(GameRow)
        .where(GameRow.id.in_(latest.group_by(GameRow.variant)))
        .order_by(GameRow.id.desc())
    )
    return {row.fingerprint: name_for_reader(row) for row in reading().execute(query)}


def variants_played(student: Student) -> dict[str, Variant]:
    games = Scope.of_student(student).rows(GameRow)
    latest = select(func.max(games.c.match_id)).group_by(games.c.variant)
    return {
        row.fingerprint: row.variant
        for row in db.session.scalars(select(MatchRow).where(MatchRow.id.in_(latest)))
    }


def best_score(student_id: int, variant: str) -> int | None:
    """The score to beat. It leaves out practice dice, and games that turned out to be another child's."""
    return next((row.score for row in _BEST(reading(), student=student_id, variant=variant)), None)


def questions_in_lesson(student_id: int, lesson_id: int) -> int:
    ((count,),) = _QUESTIONS(reading(), student=student_id, lesson=lesson_id)
    return int(count)
