"""A lesson's matches, with each player as the child whom their game counts for."""

from sqlalchemy import select

from classroom.game.codec import load_match
from classroom.game.formats import SOLO
from classroom.game.match import NOBODY, Match
from classroom.store.db import db
from classroom.store.models import Correction, GameRow, MatchRow, TryRow


def decided_in(lesson_id: int, most: int | None = None) -> list[Match]:
    """In order, of the latest `most` that were for two or more, and in which a child gave an answer."""
    corrected = select(GameRow.match_id, GameRow.student_id, Correction.counts_for).join(
        Correction, Correction.covering(GameRow)
    )
    credited = {
        (match_id, student_id): counts_for or NOBODY
        for match_id, student_id, counts_for in db.session.execute(
            corrected.where(Correction.lesson_id == lesson_id)
        )
    }
    answers = (
        select(GameRow.id).join(TryRow, TryRow.game_id == GameRow.id).where(GameRow.match_id == MatchRow.id)
    )
    query = select(MatchRow).filter_by(lesson_id=lesson_id).where(MatchRow.format != SOLO, answers.exists())
    decided = []
    for row in db.session.scalars(query.order_by(MatchRow.id.desc()).limit(most)):
        match = load_match(row.state, row.variant)
        if match.winners and len(match.players) > 1:
            decided.append(
                match.with_ids({each.id: credited.get((row.id, each.id), each.id) for each in match.players})
            )
    return decided[::-1]
