"""How a match goes on without one of its students. All of it runs with the class locked."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import Connection, select, update

from classroom.game import formats
from classroom.game.formats import FORMATS, SOLO
from classroom.game.match import Match, Player
from classroom.services.play import matches
from classroom.services.play.matches import MatchHeader, Stored
from classroom.store.db import db
from classroom.store.models import GameRow, Member, PlaceRow


def go_on_without(connection: Connection, stored: Stored, student_ids: list[int], at: datetime) -> Stored:
    """A child who was only slow keeps their own board, as a game of one, and is in the next match once they act."""
    match = stored.match
    for each in student_ids:
        match = formats.go_on_without(match, each)
    if match == stored.match:
        return stored
    matches.save(connection, stored.id, stored.match, match, at)
    header = matches.header_of(connection, stored.id)
    for player in map(stored.match.player, student_ids):
        member = db.session.get(Member, (player.id, header.lesson_id))
        if member and not player.has_finished:
            member.is_away = True
            _set_aside(connection, stored, header, player, at)
    db.session.flush()
    return Stored(stored.id, match, at)


def withdraw(connection: Connection, member: Member, at: datetime) -> None:
    """Takes a student out of their group's match, for a move to another group or variant."""
    if (latest := matches.latest_of_group(connection, member)) and latest.match.has(member.student_id):
        go_on_without(connection, latest, [member.student_id], at)
    in_lesson = select(GameRow.id).filter_by(lesson_id=member.lesson_id)
    its_place = (
        update(PlaceRow).filter_by(student_id=member.student_id).where(PlaceRow.game_id.in_(in_lesson))
    )
    connection.execute(
        its_place.values(game_id=None, called_to=None, due_at=None, version=PlaceRow.version + 1)
    )


def _set_aside(
    connection: Connection, stored: Stored, header: MatchHeader, player: Player, at: datetime
) -> None:
    game_id = matches.game_id_of(connection, stored.id, player.id)
    its_place = update(PlaceRow).filter_by(student_id=player.id)
    connection.execute(its_place.filter_by(called_to=game_id).values(called_to=None))
    its_place = its_place.filter_by(game_id=game_id).values(due_at=None, version=PlaceRow.version + 1)
    if FORMATS[stored.match.format].shares_board:
        connection.execute(its_place.values(game_id=None))
        return
    # With the same dice they keep those too, so that their score stands beside the class's.
    has_own_dice = not FORMATS[stored.match.format].numbers_games
    alone = (Player(player.id, player.game),)
    match = Match(SOLO, alone) if has_own_dice else replace(stored.match, players=alone)
    match_id = matches.create_without_games(connection, replace(header, group=None), match, at)
    # The game's own row moves over, so that its tries stay with it.
    connection.execute(update(GameRow).filter_by(id=game_id).values(match_id=match_id))
    connection.execute(its_place)
