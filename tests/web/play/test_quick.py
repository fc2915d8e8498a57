"""`QuickPlay` falls back on the views in silence, so only these tests notice if it stops answering."""

import pytest
from flask import request_started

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
