"""Which game a student goes into next. Nobody is left with nothing to do.

All of it runs with the class locked.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from classroom.game import formats
from classroom.game.codec import fingerprint
from classroom.game.formats import FORMATS, SOLO
from classroom.game.match import COMPUTER, Match
from classroom.services.evidence import measures, rewards
from classroom.services.play import groups, leaving, matches, places
from classroom.services.play.matches import MatchHeader, Stored
from classroom.services.play.places import Place, Playing
from classroom.services.play.policy import Policy, Setup, as_the_teacher_set
from classroom.store.db import db
from classroom.store.models import GameRow, Lesson, MatchRow, Member, Student

# How long a match must have stood still before someone who is not in it may give it up.
_OUTSIDERS_PATIENCE = 4 * matches.PATIENCE


def move_on(connection: Connection, place: Place, at: datetime, policy: Policy = as_the_teacher_set) -> Place:
    """Into their group's match if it has room for them, into a new one if it has none going, or to practice."""
    assert place.lesson is not None
    if place.lesson.is_solo:
        if not place.lesson.has_joined:
            groups.mark_here(connection, place.student.id, place.lesson.id, joined_at=at)
        return practice(connection, place, at, policy)
    lesson = db.session.get_one(Lesson, place.lesson.id)
    # An action changes the row with Core, which the session would not notice.
    member = db.session.get_one(Member, (place.student.id, lesson.id), populate_existing=True)
    if member.joined_at is None:
        member.joined_at, member.is_away = at, False
        db.session.flush()
    if member.is_away:
        return practice(connection, place, at, policy)

    student_id, latest = place.student.id, _latest(connection, member, at)
    if latest and (game_id := _game_waiting_in(connection, latest, place)):
        return _enter(
            connection, place, latest.id, game_id, latest.match, at, is_fair=_is_fair(connection, latest)
        )
    is_still_in = latest and latest.match.winners is None and latest.match.has(student_id)
    if not is_still_in and groups.rehome(lesson, member):
        latest = _latest(connection, member, at)

    present = groups.present_with(member)
    if latest and latest.match.winners is None:
        if latest.match.is_complete and latest.match.has(student_id):
            return _next_round(connection, place, latest, present, at)
        if at - latest.active_at < _OUTSIDERS_PATIENCE and matches.students_in(latest.match):
            return practice(connection, place, at, policy)
    others = [each for each in present if each != student_id]
    ids = FORMATS[lesson.format].line_up([student_id, *others], latest.match if latest else None)
    setup = policy(connection, place, [each for each in ids if each != COMPUTER])
    match = _new_match(connection, lesson, ids, setup, present)
    return _start(
        connection, place, _header(lesson.id, member.group, setup), match, at, is_fair=setup.is_fair
    )


def practice(
    connection: Connection, place: Place, at: datetime, policy: Policy = as_the_teacher_set
) -> Place:
    """Into a game by themselves."""
    assert place.lesson is not None
    setup = policy(connection, place, [place.student.id])
    match = formats.begin(SOLO, [place.student.id], setup.named.variant, setup.tally)
    return _start(connection, place, _header(place.lesson.id, None, setup), match, at, is_fair=setup.is_fair)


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


def _new_match(
    connection: Connection, lesson: Lesson, ids: list[int], setup: Setup, present: dict[int, Member]
) -> Match:
    number = 1 + _last_game_number(connection, lesson, ids) if FORMATS[lesson.format].numbers_games else 1
    match = formats.begin(
        lesson.format,
        ids,
        setup.named.variant,
        setup.tally,
        limit=lesson.limit,
        number=number,
        seed=lesson.seed,
    )
    for each in match.players:
        if each.id in present and present[each.id].joined_at is None:
            match = match.with_player(replace(each, has_arrived=False))
    return match


def _next_round(
    connection: Connection, place: Place, last: Stored, present: dict[int, Member], at: datetime
) -> Place:
    match = FORMATS[last.match.format].next_round(last.match)
    assert match is not None
    # Someone may have been moved or deleted between two rounds of a race.
    for each in set(matches.students_in(match)) - present.keys():
        match = formats.drop(match, each)
    header = matches.header_of(connection, last.id)
    return _start(connection, place, header, match, at, is_fair=_is_fair(connection, last))


def _is_fair(connection: Connection, stored: Stored) -> bool:
    return connection.execute(select(GameRow.is_fair).filter_by(match_id=stored.id).limit(1)).scalar_one()


def _last_game_number(connection: Connection, lesson: Lesson, student_ids: list[int]) -> int:
    query = select(func.max(MatchRow.number)).join(GameRow).where(GameRow.student_id.in_(student_ids))
    return (
        connection.scalar(query.where(MatchRow.lesson_id == lesson.id, MatchRow.format == lesson.format)) or 0
    )


def _header(lesson_id: int, group: int | None, setup: Setup) -> MatchHeader:
    return MatchHeader(lesson_id, group, setup.named.name, setup.named.preset_key)


def _start(
    connection: Connection, place: Place, header: MatchHeader, match: Match, at: datetime, *, is_fair: bool
) -> Place:
    match_id, game_ids = matches.create(connection, header, match, at, is_fair=is_fair)
    matches.call(connection, match_id, [each for each in game_ids if each != place.student.id])
    return _enter(connection, place, match_id, game_ids[place.student.id], match, at, is_fair=is_fair)


def _enter(
    connection: Connection,
    place: Place,
    match_id: int,
    game_id: int,
    match: Match,
    at: datetime,
    *,
    is_fair: bool,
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
        playing=Playing(match_id, game_id, match, best, is_fair),
        called_to=None,
        due_at=matches.due_at(match, student_id, at),
    )
