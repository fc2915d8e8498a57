import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event, select, update
from sqlalchemy.exc import IntegrityError

from classroom.services.errors import Problem
from classroom.store.db import db
from classroom.store.engine import DATABASE_FILE, reading
from classroom.store.models import Student
from classroom.store.shared_commits import SharedCommits

pytestmark = pytest.mark.sqlite


def rename(child, name):
    def work():
        reading().execute(update(Student).filter_by(id=child.id).values(first=name))
        return name

    return work


def on_disk(data, child):
    with closing(sqlite3.connect(data / DATABASE_FILE)) as connection:
        return connection.execute("SELECT first FROM students WHERE id = ?", [child.id]).fetchone()[0]


def together(app, *works, then=lambda result: result):
    """Lines them up, in order, behind one that is slow. Gives each one's result or error."""
    commits, has_begun, may_finish = SharedCommits(app), threading.Event(), threading.Event()
    with ThreadPoolExecutor(len(works) + 1) as pool:
        pool.submit(commits.attempt, lambda: has_begun.set() or may_finish.wait(60))
        assert has_begun.wait(60)
        waiting = []
        for work in works:
            waiting.append(pool.submit(lambda work: then(commits.run(work)), work))
            while len(commits._line) <= len(waiting):
                time.sleep(0.001)
        may_finish.set()
    assert commits.attempt(lambda: "The line is free") == "The line is free"
    return [each.exception() or each.result() for each in waiting]


def on_commit(app, listener):
    with app.app_context():
        event.listen(db.engine, "commit", listener)


def test_writes_that_wait_together_share_a_commit_and_are_answered_only_after_it(app, data, children):
    names, commits = ["One", "Two", "Three"], []
    on_commit(app, commits.append)

    seen = together(
        app,
        *map(rename, children, names),
        then=lambda own: (own, [on_disk(data, each) for each in children[:3]]),
    )

    assert seen == [(own, names) for own in names]
    # The slow one's, theirs, and the one that finds the line free.
    assert len(commits) == 3


@pytest.mark.parametrize("place", [0, 1, 2])
def test_one_that_is_refused_is_undone_alone_and_nothing_runs_twice(app, data, children, place):
    maya, ben, cleo, *_others = children
    runs, commits = [], []
    on_commit(app, commits.append)

    def refused():
        rename(cleo, "Half done")()
        db.session.get_one(Student, cleo.id).last = "Not flushed"
        raise Problem

    works = [rename(maya, "One"), rename(ben, "Two")]
    works.insert(place, refused)
    results = together(app, *(lambda work=work: runs.append(work) or work() for work in works))

    assert isinstance(results.pop(place), Problem)
    assert (results, runs, len(commits)) == (["One", "Two"], works, 3)
    assert [on_disk(data, each) for each in (maya, ben, cleo)] == ["One", "Two", "Cleo"]
    with app.app_context():
        assert db.session.get_one(Student, cleo.id).last == "Contrived"


def test_when_one_loses_the_whole_transaction_none_is_stored_or_said_to_be(app, data, children):
    maya, ben, *_others = children

    def breaks_a_constraint():
        db.session.get_one(Student, maya.id).link_token = None

    results = together(app, rename(maya, "One"), breaks_a_constraint, rename(ben, "Two"))

    assert [type(each) for each in results] == [IntegrityError] * 3
    assert [on_disk(data, maya), on_disk(data, ben)] == ["Maya", "Ben"]


def test_a_commit_that_fails_is_not_taken_for_stored(app, data, children):
    def disk_is_full(_connection):
        raise sqlite3.OperationalError("database or disk is full")

    on_commit(app, disk_is_full)

    assert SharedCommits(app).attempt(rename(children[0], "One")) is None
    assert on_disk(data, children[0]) == "Maya"


def test_each_sees_what_those_before_it_wrote_whichever_way_they_wrote_it(app, children):
    maya, kept = children[0], []

    def rename_by_orm():
        kept.append(db.session.get_one(Student, maya.id))
        kept[0].first = "One"

    seen = together(
        app,
        rename_by_orm,
        lambda: reading().scalar(select(Student.first).filter_by(id=maya.id)),
        rename(maya, "Two"),
        lambda: db.session.get_one(Student, maya.id).first,
    )

    assert seen == [None, "One", "Two", "Two"]
