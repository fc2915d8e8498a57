"""Questions and accuracy for each Common Core standard."""

from collections import defaultdict
from functools import lru_cache

from sqlalchemy import func, select

from classroom.game.question import Skill
from classroom.game.reading import from_text
from classroom.learning.figures import Accuracy
from classroom.learning.levels.learner import PLACING
from classroom.learning.standards import standards_of
from classroom.services.evidence.scope import Scope
from classroom.store.engine import reading
from classroom.store.models import TryRow


def by_standard(scope: Scope) -> dict[str, Accuracy]:
    """Finding a child's level is no practice, and is left out."""
    counts: dict[str, Accuracy] = defaultdict(Accuracy)
    kinds = (TryRow.question, TryRow.is_missing, TryRow.right)
    for _student, where in scope.slices(TryRow):
        query = select(*kinds, func.count()).where(
            *where, TryRow.number == 1, TryRow.skill == Skill.CALCULATE, TryRow.variant != PLACING
        )
        for question, is_missing, is_right, count in reading().execute(query.group_by(*kinds)):
            for code in _standards(question, is_missing):
                counts[code] += Accuracy(count * is_right, count)
    return dict(counts)


@lru_cache(maxsize=20_000)
def _standards(question: str, is_missing: bool) -> list[str]:
    return standards_of(from_text(question), is_missing_number=is_missing)
