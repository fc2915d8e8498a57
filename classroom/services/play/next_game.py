"""Which game a student goes into next. Nobody is left with nothing to do.

All of it runs inside `writing`, with the class locked.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, func, select, update

from classroom.game import formats
from classroom.game.codec import fingerprint, load_variant
from classroom.game.formats import FORMATS, SOLO
from classroom.game.game import Tally
from classroom.game.match import Match
from classroom.services.evidence import measures, rewards
from classroom.services.play import groups, leaving, matches, places
from classroom.services.play.matches import Stored
from classroom.services.play.places import Place, Playing
from classroom.store.db import db
from classroom.store.models import GameRow, Lesson, MatchRow, Member, Student
from classroom.store.prepared import Prepared

# How long a match must have stood still before someone who is not in it may give it up.
_OUTSIDERS_PATIENCE = 4 * matches.PATIENCE
_THE_MEMBER = (Member.student_id == bindparam("student")) & (Member.lesson_id == bindparam("lesson"))
_JOIN = Prepared(update(Member).where(_THE_MEMBER))
_PART = Prepared(
    select(*Member.__table__.c["lesson_id", "group", "variant_name", "rules"], Lesson.tally)
    .join(Lesson)
    .where(_THE_MEMBER)
)


def move_on(connection: Connection, place: Place, at: datetime) -> Place:
    """Into their group's match if it has a place for them, into a new one if it has none going, or to practice."""
    assert place.lesson is not None
    if place.lesson.is_solo:
        if not place.lesson.has_joined:
            _JOIN(connection, student=place.student.id, lesson=place.lesson.id, joined_at=at, is_away=False)
        return practice(connection, place, at)
    lesson = db.session.get_one(Lesson, place.lesson.id)
    member = db.session.get_one(Member, (place.student.id, lesson.id))
    if member.joined_at is None:
        member.joined_at, member.is_away = at, False
        db.session.flush()
    if member.is_away:
        return practice(connection, place, at)

    student_id, latest = place.student.id, _latest(connection, member, at)
    if latest and (game_id := _game_waiting_in(connection, latest, place)):
        return _enter(connection, place, latest.id, game_id, latest.match, at)
    is_still_in = latest and latest.match.winners is None and latest.match.has(student_id)
    if not is_still_in and groups.rehome(lesson, member):
        latest = _latest(connection, member, at)

    match = _next_match(connection, lesson, member, latest, at)
    if match is None:
        return practice(connection, place, at)
    match_id, game_ids = matches.create(connection, member, match, at)
    matches.call(connection, match_id, [each for each in game_ids if each != student_id])
    return _enter(connection, place, match_id, game_ids[student_id], match, at)


def practice(connection: Connection, place: Place, at: datetime) -> Place:
    assert place.lesson is not None
    student_id = place.student.id
    (part,) = _PART(connection, student=student_id, lesson=place.lesson.id)
    match = formats.begin(SOLO, [student_id], load_variant(part.rules), Tally(part.tally))
    match_id, game_ids = matches.create(
        connection, part, match, at, is_fair=not place.lesson.has_practice_dice
    )
    return _enter(connection, place, match_id, game_ids[student_id], match, at)


def _game_waiting_in(connection: Connection, stored: Stored, place: Place) -> int | None:
    """Their game in this match, if they have it still to play, or have been called to see the result."""
    player = next((each for each in stored.match.players if each.id == place.student.id), None)
    if player is None or player.is_away:
        return None
    game_id = matches.game_id_of(connection, stored.id, player.id)
    if stored.match.is_complete:
        return game_id if place.called_to == game_id else None
    return game_id if player.is_in and not player.has_finished else None


def _latest(connection: Connection, member: Member, at: datetime) -> Stored | None:
    """The group's last match. Those who practice while they wait do not watch its clock, so that is done here."""
    latest = matches.latest_of_group(connection, member)
    if latest is None or latest.match.is_complete or latest.match.may_act(member.student_id):
        return latest
    if at - latest.active_at < _patience_of(member.student_id, latest.match):
        return latest
    return leaving.go_on_without(connection, latest, [each.id for each in latest.match.awaited], at)


def _patience_of(student_id: int, match: Match) -> timedelta:
    has_played = match.has(student_id) and match.player(student_id).has_arrived
    return matches.PATIENCE if has_played and match.turn is None else _OUTSIDERS_PATIENCE


def _next_match(
    connection: Connection, lesson: Lesson, member: Member, latest: Stored | None, at: datetime
) -> Match | None:
    """None while the group is busy with a match that has nothing for this student to do."""
    rules = FORMATS[lesson.format]
    present = groups.present_with(member)
    if latest and latest.match.winners is None:
        if latest.match.is_complete and latest.match.has(member.student_id):
            return _without_leavers(rules.next_round(latest.match), present)
        if at - latest.active_at < _OUTSIDERS_PATIENCE and matches.students_in(latest.match):
            return None
    others = [each for each in present if each != member.student_id]
    ids = rules.line_up([member.student_id, *others], latest.match if latest else None)
    number = 1 + _last_game_number(connection, lesson, ids) if rules.numbers_games else 1
    match = formats.begin(
        lesson.format,
        ids,
        member.variant,
        Tally(lesson.tally),
        limit=lesson.limit,
        number=number,
        seed=lesson.seed,
    )
    for each in match.players:
        if each.id in present and present[each.id].joined_at is None:
            match = match.with_player(replace(each, has_arrived=False))
    return match


def _without_leavers(match: Match | None, present: dict[int, Member]) -> Match | None:
    """Someone may have been moved or deleted between two rounds of a race."""
    if match:
        for each in set(matches.students_in(match)) - present.keys():
            match = formats.drop(match, each)
    return match


def _last_game_number(connection: Connection, lesson: Lesson, student_ids: list[int]) -> int:
    query = select(func.max(MatchRow.number)).join(GameRow).where(GameRow.student_id.in_(student_ids))
    return (
        connection.scalar(query.where(MatchRow.lesson_id == lesson.id, MatchRow.format == lesson.format)) or 0
    )


def _enter(
    connection: Connection, place: Place, match_id: int, game_id: int, match: Match, at: datetime
) -> Place:
    assert place.lesson is not None
    student_id = place.student.id
    if not match.player(student_id).has_arrived:
        before, match = match, match.with_player(replace(match.player(student_id), has_arrived=True))
        matches.save(connection, match_id, before, match, at)
    best = measures.best_score(student_id, fingerprint(match.variant))
    if place.playing is None:
        stars = rewards.stars_of(db.session.get_one(Student, student_id))
        place = replace(
            place,
            stars=stars,
            questions=measures.questions_in_lesson(student_id, place.lesson.id),
            active_at=at,
        )
    return places.advance(
        connection,
        place,
        playing=Playing(match_id, game_id, match, best),
        called_to=None,
        due_at=matches.due_at(match, student_id, at),
    )
