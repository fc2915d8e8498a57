"""What becomes of matches when a child is deleted, or two records of one are merged.

All of it runs inside the caller's `writing`.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import reduce

from sqlalchemy import delete, func, select, update

from classroom.game import formats
from classroom.game.codec import dump_match, load_match
from classroom.game.game import Game
from classroom.game.match import Match, Player
from classroom.services.play import matches
from classroom.store.db import db
from classroom.store.engine import reading
from classroom.store.models import ActionRow, GameRow, MatchRow, PlaceRow


def forget(student_ids: Collection[int], lesson_ids: Collection[int]) -> None:
    """Once their games are gone: their solo matches go too, and shared ones keep a nameless player."""
    in_their_lessons = MatchRow.lesson_id.in_(lesson_ids)
    has_games = select(GameRow.id).filter_by(match_id=MatchRow.id).exists()
    db.session.execute(delete(MatchRow).where(in_their_lessons, ~has_games))
    for row in db.session.scalars(select(MatchRow).where(in_their_lessons, MatchRow.group.is_not(None))):
        match = load_match(row.state, row.variant)
        gone = (each.id for each in match.players if each.id in student_ids)
        row.state = dump_match(reduce(formats.forget, gone, match))


def solo_match_like(match_id: int, student_id: int) -> int:
    """The id of a new, finished match of one, to hold a game that this child played under another's name."""
    was = db.session.get_one(MatchRow, match_id)
    alone = Match(formats.SOLO, (Player(student_id, Game.fresh(was.variant)),), number=was.number)
    header = matches.header_of(reading(), match_id)
    return matches.create_without_games(reading(), header, replace(alone, is_complete=True), was.active_at)


def merge(gone: int, kept: int) -> None:
    """Gives `kept` every game and action of `gone`. Neither is in a match that is still being played."""
    for row in db.session.scalars(select(MatchRow).join(GameRow).where(GameRow.student_id == gone)).all():
        match = load_match(row.state, row.variant)
        games = db.session.scalars(
            select(GameRow).filter_by(match_id=row.id).where(GameRow.student_id.in_((gone, kept)))
        ).all()
        if len(games) > 1:
            # A child cannot be two players, so the one who did less leaves the match.
            lesser = min(
                games,
                key=lambda each: (
                    match.game_of(each.student_id).questions if match.plays(each.student_id) else -1
                ),
            )
            lesser.match_id, match = solo_match_like(row.id, kept), formats.forget(match, lesser.student_id)
        row.state = dump_match(match.with_ids({gone: kept}))
    db.session.execute(update(GameRow).filter_by(student_id=gone).values(student_id=kept))
    last = db.session.execute(select(PlaceRow.step).filter_by(student_id=gone)).scalar_one()
    lowest = db.session.scalar(select(func.min(ActionRow.step)).filter_by(student_id=kept)) or 0
    # Below their own, so that their tablet's next step is still free.
    earlier = ActionRow.step - last + min(lowest, 0) - 1
    db.session.execute(update(ActionRow).filter_by(student_id=gone).values(student_id=kept, step=earlier))
