"""`QuickPlay` falls back on the views, so only these tests notice if it stops answering."""

import pytest
from flask import request_started
from sqlalchemy import event, update
from sqlalchemy.orm import Session

from classroom.store.engine import writing
from classroom.store.models import Member
from classroom.web.play.quick import QuickPlay


@pytest.fixture
def reached_flask(app):
    reached = []
    with request_started.connected_to(reached.append, app):
        yield reached


def test_a_whole_match_is_played_without_a_flask_request(teacher, pupil, children, reached_flask):
    teacher.groups("round", children[:2])
    maya, ben = pupil("Maya"), pupil("Ben")
    reached_flask.clear()

    maya.finishes_with_43()
    ben.looks()
    ben.shuts_the_box()
    maya.polls()

    assert maya["match"]["winners"] == [ben["player"]["id"]]
    assert maya.get(f"/api/play?version={maya['version']}").status_code == 204
    assert not reached_flask


def test_its_replies_are_the_views_own(maya, monkeypatch):
    def replies():
        stale = {"action": "roll", "step": 999}
        sent = [
            maya.get("/api/play"),
            maya.posts_again(),
            maya.client.post("/api/play", json=stale, headers=token),
        ]
        # No cache may keep these, so what they vary by is of no use.
        return [(each.status, each.data, {*each.headers} - {("Vary", "Cookie")}) for each in sent]

    maya.rolls(6, 3)
    maya.answers(9)
    token = {"X-CSRFToken": maya["csrf"]}
    quick = replies()
    monkeypatch.setattr(QuickPlay, "_answer", lambda *_: None)

    assert replies() == quick
    assert [status for status, *_rest in quick] == ["200 OK", "200 OK", "409 CONFLICT"]


def test_an_action_whose_shared_commit_failed_is_stored_by_the_view_once(maya, monkeypatch, reached_flask):
    def someone_else_fails(*arguments):
        act(*arguments)
        raise RuntimeError

    maya.rolls(6, 3)
    act, step = QuickPlay._act, maya["step"]
    monkeypatch.setattr(QuickPlay, "_act", someone_else_fails)
    reached_flask.clear()

    maya.answers(9)

    assert len(reached_flask) == 1
    assert (maya["right"], maya["step"]) == (True, step + 1)


@pytest.mark.parametrize(("broken", "method"), [("_act", "POST"), ("_poll", "GET")])
def test_a_bug_is_logged_without_the_token_and_the_child_plays_on(maya, monkeypatch, caplog, broken, method):
    def bug(_self, token, *_arguments):
        raise ZeroDivisionError(token)

    monkeypatch.setattr(QuickPlay, broken, bug)
    maya.looks()

    assert maya.rolls(6, 3)["phase"] == "answer"
    (logged,) = caplog.messages
    assert logged.startswith(f"Exception on /api/play [{method}]\nTraceback")
    assert logged.endswith("ZeroDivisionError: [hidden]")


def test_a_refusal_is_not_logged(maya, caplog):
    refused = [maya.posts({"action": action}).status_code for action in ("no-move", "dance")]

    assert (refused, caplog.messages) == ([400, 400], [])


@pytest.mark.parametrize("options", [{}, {"practice_dice": "y"}, {"format": "round"}])
def test_a_try_uses_no_orm_even_for_a_child_who_was_away(app, teacher, pupil, children, options):
    teacher.starts(**options)
    maya, begun = pupil("Maya"), []
    with app.app_context(), writing() as connection:
        connection.execute(update(Member).filter_by(student_id=maya.id).values(is_away=True))

    def note(session, *_more):
        begun.append(session)

    event.listen(Session, "after_begin", note)
    try:
        maya.rolls()
        maya.answers(99)
        maya.answers(sum(maya["dice"]))
    finally:
        event.remove(Session, "after_begin", note)

    assert (maya["phase"], begun) == ("tiles", [])
