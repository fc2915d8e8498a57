"""Another program keeps the database locked."""

import sqlite3
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from classroom.store import engine, lock_wait

pytestmark = pytest.mark.sqlite


@pytest.fixture
def time(monkeypatch):
    """A clock that moves only while a write waits, by a tenth of a second for each try."""

    def sleep(_seconds):
        clock.waited = round(clock.waited + 0.1, 1)

    clock = SimpleNamespace(waited=0, sleep=sleep, monotonic=lambda: clock.waited)
    for module in (engine, lock_wait):
        monkeypatch.setattr(module, "time", clock)
    return clock


@contextmanager
def locked_from_outside(data):
    with closing(sqlite3.connect(data / engine.DATABASE_FILE, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_all_writes_together_wait_five_seconds_and_play_resumes_by_itself(
    data, teacher, lesson, maya, ben, time
):
    with locked_from_outside(data):
        replies = [each.posts({"action": "roll"}) for each in (maya, ben, maya)]
        replies.append(teacher.presses(f"{lesson}/pause"))
        pages = [teacher.get(lesson), teacher.get(f"{teacher.class_page}/results"), maya.get("/me")]

    assert {(each.status_code, "The server is busy" in each.text) for each in replies} == {(503, True)}
    assert [each.status_code for each in pages] == [200] * 3
    assert time.waited == pytest.approx(5, abs=0.15)
    assert maya.posts_again().json["phase"] == "answer"


@pytest.mark.parametrize("between", ["a write", "a quiet minute"])
def test_the_next_lock_is_waited_for_afresh(data, maya, ben, time, between):
    with locked_from_outside(data):
        maya.posts({"action": "roll"})
    if between == "a write":
        ben.rolls()
    else:
        time.waited += 60
    before = time.waited
    with locked_from_outside(data):
        maya.posts_again()

    assert time.waited - before == pytest.approx(5, abs=0.15)


def test_a_poll_leaves_the_computers_step_for_later_rather_than_wait(
    data, teacher, pupil, children, clock, time
):
    teacher.groups("round", children[:1])
    maya = pupil("Maya")
    poll = f"/api/play?version={maya['version']}"
    clock(2)
    with locked_from_outside(data):
        assert [maya.get(poll).status_code for _ in range(3)] == [204] * 3

    assert time.waited == pytest.approx(0.5, abs=0.15)
    assert maya.get(poll).json["match"]["players"][1]["working"]
