"""PostgreSQL lets writers run side by side, where SQLite takes them one at a time."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

import pytest
from sqlalchemy import func, select

from classroom.services.errors import NotFound
from classroom.services.identity import account_links
from classroom.services.school import classes, students
from classroom.services.school.names import split_name
from classroom.store import lock_wait
from classroom.store.engine import reading, writing
from classroom.store.models import Student
from tests.hosting.programs import waiting_for_locks
from tests.support.bot import Bot
from tests.support.cast import PASSWORD


@pytest.fixture
def at_once(app):
    """Lines the calls up behind the lock, then lets them all go."""

    def in_context(call):
        with app.app_context():
            return call()

    def run(*calls):
        with ThreadPoolExecutor(len(calls)) as pool, app.app_context(), writing():
            futures = [pool.submit(in_context, call) for call in calls]
            waiting_for_locks(os.environ["CLASSROOM_DATABASE_URL"], len(calls))
        return futures

    return run


def test_copies_of_an_answer_are_stored_once(at_once, maya, pupil, teacher):
    maya.rolls(6, 3)
    replies = at_once(*(partial(pupil("Maya").answers, 9) for _ in range(6)))

    assert {reply.result()["step"] for reply in replies} == {maya["step"] + 1}
    assert len(teacher.exports("tries")) == 1


def test_a_class_list_sent_twice_adds_its_children_once(at_once, teacher):
    def add():
        return len(students.add(classes.with_id(teacher.room.id), [split_name("Nia Newcomer")]).new)

    assert sorted(each.result() for each in at_once(add, add, add)) == [0, 0, 1]


def test_an_invitation_makes_one_account(at_once, app):
    with app.app_context():
        token = account_links.issue()
    accept = partial(account_links.accept_invitation, token, "Guest", password=PASSWORD, time_zone="UTC")
    tries = at_once(*(partial(accept, email=f"guest{number}@example.com") for number in range(3)))

    assert [isinstance(each.exception(), NotFound) for each in tries].count(True) == 2
    assert [each.exception() for each in tries].count(None) == 1


def test_one_class_signs_in_and_plays_while_another_is_locked(app, pupil, lesson, cast):
    with ThreadPoolExecutor(1) as pool, app.app_context(), writing(cast.other_room.id):
        assert pool.submit(lambda: pupil("Maya").rolls(6, 3)).result()["phase"] == "answer"


def test_all_that_a_child_does_locks_only_their_class(app, teacher, pupil, cast, children):
    teacher.starts(format="round")
    maya, ben, cleo = children[:3]

    def everything():
        tablet = pupil("Maya")
        tablet.submits(f"/join/{cast.room.code}/{ben.id}", picture="wrong")
        return [
            tablet.get(ben.link, follow_redirects=True),
            tablet.submits(f"/join/{cast.room.code}/{maya.id}", picture=maya.password),
            tablet.submits(f"/join/{cast.room.code}/{cleo.id}?share=1", picture=cleo.password),
            tablet.submits("/me", token_from="/play", look="meadow"),
            tablet.submits("/leave", token_from="/play", player=cleo.id),
            tablet.get("/api/play"),
            tablet.submits("/leave", token_from="/play"),
            # On a tablet that the teacher has left signed in.
            teacher.get(maya.link, follow_redirects=True),
        ]

    with ThreadPoolExecutor(1) as pool, app.app_context(), writing(cast.other_room.id):
        replies = pool.submit(everything).result()

    assert [each.status_code for each in replies] == [200] * 8
    assert [each.request.path for each in replies[:5]] == ["/play"] * 5


def test_a_class_that_stays_locked_is_told_that_the_server_is_busy_and_then_plays_on(
    app, cast, maya, monkeypatch
):
    monkeypatch.setattr(lock_wait, "SECONDS_TO_WAIT", 0.05)
    with ThreadPoolExecutor(1) as pool, app.app_context(), writing(cast.room.id):
        reply = pool.submit(maya.posts, {"action": "roll"}).result()

    assert (reply.status_code, "The server is busy" in reply.json["error"]) == (503, True)
    assert maya.posts_again().status_code == 200


def test_a_page_sees_one_moment(app, teacher):
    count = select(func.count(Student.id))
    with ThreadPoolExecutor(1) as pool, app.app_context():
        before = reading().scalar(count)
        pool.submit(teacher.submits, teacher.class_page, names="Nia Newcomer").result()
        assert reading().scalar(count) == before
    with app.app_context():
        assert reading().scalar(count) == before + 1


def test_a_group_plays_at_once_while_its_teacher_changes_the_class(teacher, pupil, children):
    lesson = teacher.groups("same-dice", children)
    bots = [Bot(pupil(child.name.split()[0]), Random(child.id)) for child in children]

    def play(bot):
        for _ in range(30):
            if bot.pupil.looks()["phase"] != "waiting":
                bot.acts()

    with ThreadPoolExecutor(len(bots)) as pool:
        games = [pool.submit(play, bot) for bot in bots]
        for number in range(5):
            assert teacher.submits(teacher.class_page, names=f"Nia {'ABCDE'[number]}").status_code == 200
            teacher.opens(lesson)
    for game in games:
        game.result()

    assert len(teacher.exports("tries")) == sum(bot.tries for bot in bots) > 0
