import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from flask import render_template_string
from sqlalchemy import select
from werkzeug.test import Client

from classroom.server import right_of_way
from classroom.server.lanes import Lanes
from classroom.store.engine import reading

STEPS = {
    "printing": lambda: render_template_string("{% for each in range(50) %}{{ each }}{% endfor %}"),
    "querying": lambda: [reading().scalar(select(1)) for _ in range(50)],
}


@pytest.fixture
def time(monkeypatch):
    """A clock that moves only while a page waits."""

    def sleep(seconds):
        clock.waited += seconds

    clock = SimpleNamespace(waited=0, sleep=sleep, monotonic=lambda: clock.waited)
    monkeypatch.setattr(right_of_way, "time", clock)
    return clock


@contextmanager
def serving(app, step):
    """Gives the lanes, with a child's action under way, and the call that lets it finish."""
    has_begun, may_finish = threading.Event(), threading.Event()

    def pages(environ, start_response):
        if environ["PATH_INFO"] == "/api/play":
            has_begun.set()
            may_finish.wait(60)
        else:
            with app.test_request_context():
                step()
        start_response("200 OK", [])
        return []

    lanes = Lanes(pages, width=1, largest_body=100)
    lanes.right_of_way.watch(app)
    with ThreadPoolExecutor(1) as pool:
        action = pool.submit(Client(lanes).post, "/api/play")
        assert has_begun.wait(60)
        try:
            yield lanes, lambda: may_finish.set() or action.result()
        finally:
            may_finish.set()


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("path", ["/classes/1/results", "/lessons/1/room"])
def test_a_long_page_waits_for_a_childs_action_but_not_forever(app, time, path, step):
    with serving(app, STEPS[step]) as (lanes, finish_action):
        Client(lanes).get(path)
        waited = time.waited
        finish_action()
        Client(lanes).get(path)

    assert right_of_way.LONGEST_WAIT <= waited < 2 * right_of_way.LONGEST_WAIT
    assert time.waited == waited


def test_a_page_that_may_hold_the_write_lock_never_waits(app, time):
    with serving(app, STEPS["querying"]) as (lanes, _finish_action):
        Client(lanes).get("/classes/1/results")
        time.waited = 1
        Client(lanes).post("/lessons/1/pause")

    assert time.waited == 1
