"""What happens in a match because time has passed. A tablet's poll sets it going, so no thread has to."""

from datetime import datetime
from random import Random

from sqlalchemy import Connection, select, update

from classroom.game import computer, formats
from classroom.game.match import COMPUTER, Match
from classroom.game.roll import Roller
from classroom.services.play import leaving, matches
from classroom.services.play.matches import Stored
from classroom.services.play.places import Place
from classroom.services.solver import client as solver
from classroom.store.models import Lesson, PlaceRow

_random = Random()


def tick(
    connection: Connection, place: Place, tablet_mates: tuple[int, ...], roller: Roller, at: datetime
) -> None:
    """For a place that is due, with the class locked."""
    assert place.due_at is not None
    if place.playing is None or place.lesson is None:
        return _look_again(connection, place, None)
    match, match_id = place.playing.match, place.playing.match_id
    if match.may_act(COMPUTER) and not place.lesson.is_paused:
        if moved := _computers_step(connection, place.lesson.id, match, roller):
            return matches.save(connection, match_id, match, moved, at)
    # Much later than due means that the server or this tablet was asleep, and nobody walked away.
    elif not place.lesson.is_paused and at - place.due_at < matches.PATIENCE_FOR_ABSENT:
        gone = [each.id for each in match.awaited if each.id not in tablet_mates]
        if gone:
            leaving.go_on_without(connection, Stored(match_id, match, at), gone, at)
            return None
    return _look_again(connection, place, matches.due_at(match, place.student.id, at))


def _computers_step(connection: Connection, lesson_id: int, match: Match, roller: Roller) -> Match | None:
    """None while the solver is still at work."""
    solution = None
    if connection.scalar(select(Lesson.computer).filter_by(id=lesson_id)) == computer.Level.BEST:
        solution = solver.solution(match.variant, patience=0)
        if solution is None:
            return None
    to_shut = not formats.FORMATS[match.format].has_score
    action = computer.next_action(match.game_of(COMPUTER), _random, solution, to_shut=to_shut)
    return formats.act(match, COMPUTER, action, roller)[0]


def _look_again(connection: Connection, place: Place, due_at: datetime | None) -> None:
    connection.execute(update(PlaceRow).filter_by(student_id=place.student.id).values(due_at=due_at))
