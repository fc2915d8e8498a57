"""Another program keeps the database locked."""

import sqlite3
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from classroom.store import engine, lock_wait
from tests.support.people import page_of

pytestmark = pytest.mark.sqlite


@pytest.fixture
def time(monkeypatch):
    """A clock that moves only while a write waits, by a twentieth of a second for each try."""

    def sleep(_seconds):
        clock.waited = round(clock.waited + 0.05, 2)

    clock = SimpleNamespace(waited=0, sleep=sleep, monotonic=lambda: clock.waited)
    for module in (engine, lock_wait):
        monkeypatch.setattr(module, "time", clock)
    return clock


@contextmanager
def locked_from_outside(data):
    with closing(sqlite3.connect(data / engine.DATABASE_FILE, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def test_only_the_first_write_waits_five_seconds_and_play_resumes_by_itself(
    data, teacher, lesson, maya, ben, time
):
    with locked_from_outside(data):
        replies = [each.posts({"action": "roll"}) for each in (maya, ben, maya)]
        replies.append(teacher.presses(f"{lesson}/pause"))
        pages = [teacher.get(lesson), teacher.get(f"{teacher.class_page}/results"), maya.get("/me")]

    assert {(each.status_code, "The server is busy" in each.text) for each in replies} == {(503, True)}
    assert [each.status_code for each in pages] == [200] * 3
    # Each action is tried by `QuickPlay` and then by its view.
    assert time.waited == pytest.approx(5 + 6 * 0.25, abs=0.35)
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

    assert time.waited - before == pytest.approx(5 + 0.25, abs=0.15)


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
    clock(2)
    assert maya.get(poll).json["match"]["players"][1]["working"]


def test_a_poll_that_gave_up_does_not_shorten_a_teachers_wait(data, teacher, pupil, children, clock, time):
    lesson = teacher.groups("round", children[:1])
    maya = pupil("Maya")
    clock(2)
    with locked_from_outside(data):
        while time.waited < 6:
            maya.polls()
            time.waited += 1
        before = time.waited
        teacher.presses(f"{lesson}/pause")

    assert time.waited - before == pytest.approx(5, abs=0.15)


def test_a_write_gets_a_lock_that_is_only_briefly_taken_even_after_many_refusals(data, teacher, lesson, time):
    with locked_from_outside(data):
        assert {teacher.presses(f"{lesson}/pause").status_code for _ in range(3)} == {503}
    with locked_from_outside(data) as other:
        time.sleep = lambda _seconds: other.rollback()

        assert teacher.presses(f"{lesson}/pause").status_code == 200


def test_the_busy_page_leads_back_to_where_she_was(data, teacher, lesson, children, time):
    form = {"csrf_token": teacher.opens(lesson).select_one("[name=csrf_token]")["value"]}
    with locked_from_outside(data):
        pause = teacher.client.post(
            f"{lesson}/pause", data=form, headers={"Referer": f"http://localhost{lesson}"}
        )
        card = teacher.get(children[0].link)

    assert [page_of(each).select_one("a.go")["href"] for each in (pause, card)] == [lesson, children[0].link]
