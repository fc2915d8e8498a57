"""What goes home: a kind, plain page about one child."""

from collections.abc import Iterable
from dataclasses import dataclass

from classroom.learning import at_home
from classroom.learning.facts import Fact, Facts
from classroom.learning.figures import Figures
from classroom.learning.growth import Trend
from classroom.services.evidence import history, measures
from classroom.services.evidence.scope import Scope
from classroom.services.play import named_variants
from classroom.services.play.named_variants import NamedVariant
from classroom.store.models import Student


@dataclass(frozen=True)
class Letter:
    student: Student
    figures: Figures
    is_improving: bool
    knows: list[Fact]
    learning: list[Fact]
    game: NamedVariant


def letters(scope: Scope, students: Iterable[Student]) -> list[Letter]:
    results, weekly = measures.results(scope), measures.weekly(scope)
    work = history.calculations_in(history.recent_part(scope, weekly))
    written = []
    for student in students:
        facts, figures = Facts(work[student.id]), results.by_student[student.id]
        written.append(
            Letter(
                student=student,
                figures=figures,
                is_improving=weekly.growth(student.id).trend is Trend.UP,
                knows=at_home.known_by_heart(facts),
                learning=at_home.working_on(facts),
                game=named_variants.preset(at_home.game_for(figures)),
            )
        )
    return written
