"""A student's action: one transaction that checks it, steps the game, and stores what happened."""

import json
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random

from sqlalchemy import Connection, bindparam, insert, select

from classroom.game import formats
from classroom.game.actions import Again, Choose, Practice, RollDice
from classroom.game.message import NotAllowed
from classroom.game.question import Try
from classroom.game.roll import Roller
from classroom.learning.practice import practice_dice
from classroom.learning.stars import stars_for
from classroom.learning.supports import Support
from classroom.services.evidence import history
from classroom.services.identity.tablets import SignedInTablet
from classroom.services.play import matches, next_game, offers, places, timeouts
from classroom.services.play.places import Place
from classroom.services.play.protocol import Request, spell
from classroom.store.db import db, now, week_of
from classroom.store.engine import reading, writing
from classroom.store.models import ActionRow, Member, TryRow
from classroom.store.prepared import Prepared

_random = Random()
_actions = ActionRow.__table__
_LAST_ACTION = (
    select(*_actions.c["step", "request", "right"])
    .where(_actions.c.student_id == bindparam("student"))
    .order_by(_actions.c.step.desc())
    .limit(1)
)
_ADD_ACTION = Prepared(insert(ActionRow))
_ADD_TRY = Prepared(insert(TryRow))


@dataclass(frozen=True)
class Outcome:
    seats: list[Place]
    """Everyone on the tablet."""
    right: bool | None = None
    """None unless the action was a try."""
    is_stale: bool = False
    """The request was made from a screen that is out of date, and was not acted on."""


def shown(seats: list[Place]) -> Place:
    """Whoever acts next on a tablet."""
    return seats[0] if len(seats) == 1 else max(seats, key=lambda place: place.claim_to_tablet)


def current(tablet: SignedInTablet, roller: Roller) -> list[Place]:
    """Writes only if someone needs a game, or something is due."""
    at = now()
    seats = _read(reading(), tablet, at)
    if not any(place.needs_game or place.is_due(at) for place in seats):
        return seats
    with writing(tablet.class_id) as connection:
        for student_id in tablet.student_ids:
            if (place := places.read(connection, student_id, at)).is_due(at):
                timeouts.tick(connection, place, tablet.student_ids, roller, at)
        return _all_seated(connection, tablet, at)


def act(tablet: SignedInTablet, request: Request, roller: Roller) -> Outcome:
    """Raises `NotAllowed`, storing nothing. Once this returns, an accepted action is on disk."""
    with writing(tablet.class_id) as connection:
        at = now()
        seats = _all_seated(connection, tablet, at)
        place = shown(seats)
        is_current = request.player in (None, place.student.id) and request.step == place.step
        if not (is_current and _is_theirs_to_act(place, request)):
            return _answer_again(connection, seats, request)
        after, right = accept(connection, place, request, roller, at, tablet.id)
        if len(seats) == 1:
            return Outcome([after], right)
        if isinstance(request.action, Again):
            _bring_along(connection, place, seats, at)
        return Outcome(_all_seated(connection, tablet, at), right)


def accept(
    connection: Connection,
    place: Place,
    request: Request,
    roller: Roller,
    at: datetime,
    tablet_id: int | None = None,
) -> tuple[Place, bool | None]:
    """The action of a student whose class is locked and whose turn it is. Also gives whether a try was right."""
    playing, student_id, action = place.playing, place.student.id, request.action
    assert playing is not None
    assert place.lesson is not None
    if place.lesson.is_away:
        db.session.get_one(Member, (student_id, place.lesson.id)).is_away = False
    stamp = {"student_id": student_id, "game_id": playing.game_id, "time": at}
    record = {**stamp, "step": place.step, "request": spell(action), "roll": None, "right": None}
    if isinstance(action, Again | Practice | Choose):
        _ADD_ACTION(connection, **record)
        return _change_game(connection, replace(place, active_at=at), action, at), None

    if place.lesson.has_practice_dice and isinstance(action, RollDice):
        roller = practice_dice(history.latest_of(student_id), roller, _random)
    match, tried = formats.act(playing.match, student_id, action, roller)
    if isinstance(action, RollDice) and (roll := match.game_of(student_id).roll):
        record["roll"] = json.dumps(vars(roll), separators=(",", ":"))
    if tried:
        record["right"] = tried.is_right
        filters = matches.reported(place.lesson.id, match, at) | {"week": week_of(at, place.lesson.time_zone)}
        setting = {"tablet_id": tablet_id, "is_supported": Support.PICTURES in place.supports}
        _ADD_TRY(connection, **stamp, **filters, **setting, **_columns_of(tried), ms=request.ms)
    _ADD_ACTION(connection, **record)
    matches.save(connection, playing.match_id, playing.match, match, at, tablet_id, but=student_id)
    after = places.advance(
        connection,
        place,
        playing=replace(playing, match=match),
        questions=place.questions + bool(tried and tried.number == 1),
        stars=place.stars + (stars_for(tried) if tried else 0),
        due_at=matches.due_at(match, student_id, at),
        active_at=at,
    )
    return after, tried.is_right if tried else None


def _is_theirs_to_act(place: Place, request: Request) -> bool:
    why = place.why_waiting
    return why is None or (why == "others" and isinstance(request.action, Practice))


def _change_game(
    connection: Connection, place: Place, action: Again | Practice | Choose, at: datetime
) -> Place:
    assert place.playing is not None
    assert place.game is not None
    if isinstance(action, Again) and place.playing.match.is_complete:
        return next_game.move_on(connection, place, at)
    if isinstance(action, Practice) and place.why_waiting == "others":
        return next_game.practice(connection, place, at)
    if isinstance(action, Choose) and offers.choose(place, action.variant):
        return next_game.practice(connection, place, at)
    raise NotAllowed("wrong-phase", phase=place.game.phase)


def _answer_again(connection: Connection, seats: list[Place], request: Request) -> Outcome:
    """A repeat of someone's last accepted request is answered as that was. Anything else is stale."""
    for place in seats:
        if request.player in (None, place.student.id):
            last = connection.execute(_LAST_ACTION, {"student": place.student.id}).first()
            if last and (last.step, last.request) == (request.step, spell(request.action)):
                return Outcome(seats, last.right)
    return Outcome(seats, is_stale=True)


def _bring_along(connection: Connection, leader: Place, seats: list[Place], at: datetime) -> None:
    """Those who share a tablet have seen the result together, so one tap moves them all on."""
    for place in seats:
        if (
            place is not leader
            and place.playing
            and leader.playing
            and place.playing.match_id == leader.playing.match_id
        ):
            next_game.move_on(connection, places.read(connection, place.student.id, at), at)


def _read(connection: Connection, tablet: SignedInTablet, at: datetime) -> list[Place]:
    return [places.read(connection, student_id, at) for student_id in tablet.student_ids]


def _all_seated(connection: Connection, tablet: SignedInTablet, at: datetime) -> list[Place]:
    seats = _read(connection, tablet, at)
    for index in range(len(seats)):
        if seats[index].needs_game:
            next_game.move_on(connection, seats[index], at)
            seats = _read(connection, tablet, at)
    return seats


def _columns_of(tried: Try) -> dict[str, object]:
    return {
        **vars(tried.ask),
        "question_number": tried.question_number,
        "number": tried.number,
        "answer": tried.answer,
        "right": tried.is_right,
        "help": tried.help,
        "stars": stars_for(tried),
    }
