"""Which of a child's open lessons and assignments they play."""

from datetime import datetime
from typing import Any

from classroom.store.models.lessons import LESSON_LAPSES, runs_at


def rank(row: Any, at: datetime) -> tuple[int, float, int]:
    """The lowest is played. `row` joins one lesson, the child's membership of it, their place and their game."""
    newest_first = -row.lesson_id
    if runs_at(at, row.closes_at, row.lesson_active_at):
        # A teacher who starts a lesson calls everyone at once. A classmate who takes up an old one calls nobody.
        is_new_to_them = row.game_started_at is None or row.lesson_started_at >= row.game_started_at
        return 0 if is_new_to_them else 2, 0, newest_first
    if row.closes_at is None:
        return 5, 0, newest_first
    if row.state is not None and row.active_at and at - row.active_at < LESSON_LAPSES:
        # They are in a game of this assignment, which they finish before any other comes.
        return 1, 0, newest_first
    return 4 if row.has_met_goal else 3, row.closes_at.timestamp(), newest_first
