"""The questions that a student got wrong, and what they answered."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select, tuple_

from classroom.services.evidence.scope import Scope
from classroom.store.db import db
from classroom.store.models import TryRow

PER_PAGE = 20


@dataclass(frozen=True)
class Misses:
    questions: list[list[Any]]
    """Newest first. Each holds all the tries at one question, in order."""
    has_older: bool


def of(scope: Scope, page: int = 1) -> Misses:
    rows = scope.rows(TryRow)
    question = rows.c["game_id", "question_number"]
    missed = db.session.execute(
        select(*question)
        .distinct()
        .where(rows.c.right.is_(False))
        .order_by(rows.c.game_id.desc(), rows.c.question_number.desc())
        .offset((page - 1) * PER_PAGE)
        .limit(PER_PAGE + 1)
    ).all()
    tries: dict[tuple[int, int], list[Any]] = {(game, number): [] for game, number in missed[:PER_PAGE]}
    games = {game for game, _number in tries}
    query = select(rows).where(rows.c.game_id.in_(games), tuple_(*question).in_(tries)).order_by(rows.c.id)
    for row in db.session.execute(query):
        tries[row.game_id, row.question_number].append(row)
    return Misses(list(tries.values()), len(missed) > PER_PAGE)
