"""What goes home: a kind, plain page about one child."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from classroom.game.presets import KINDERGARTEN
from classroom.learning import at_home
from classroom.learning.facts import Fact, Facts
from classroom.learning.figures import Figures
from classroom.learning.growth import Trend
from classroom.services.evidence import fact_states, measures
from classroom.services.evidence.scope import Scope
from classroom.services.play import named_variants
from classroom.services.play.named_variants import NamedVariant
from classroom.store.db import db
from classroom.store.models import SchoolClass, Student


@dataclass(frozen=True)
class Letter:
    student: Student
    figures: Figures
    is_improving: bool
    knows: list[Fact]
    learning: list[Fact]
    game: NamedVariant
    facts: Facts = field(default_factory=lambda: Facts(()))


def letters(scope: Scope, students: Iterable[Student]) -> list[Letter]:
    """The facts are those of today, whatever the scope is filtered by."""
    results, weekly = measures.results(scope), measures.weekly(scope)
    school_class, students = db.session.get_one(SchoolClass, scope.class_id), list(students)
    knows = fact_states.in_class(school_class, students)
    written = []
    for student in students:
        figures, facts, level = (
            results.by_student[student.id],
            knows[student.id].facts,
            knows[student.id].level,
        )
        is_counting = at_home.is_counting(level) if level else school_class.highest_grade == KINDERGARTEN
        written.append(
            Letter(
                student=student,
                figures=figures,
                is_improving=weekly.growth(student.id).trend is Trend.UP,
                knows=at_home.known_by_heart(facts),
                # Until they are placed, a miss may be at something that was never taught.
                learning=at_home.working_on(facts, level) if level or not figures.placing else [],
                game=named_variants.named(at_home.COUNTING)
                if is_counting
                else named_variants.preset(at_home.game_for(figures, level)),
                facts=facts,
            )
        )
    return written
