"""Writes that are waiting at the same moment share one transaction, and so one flush to disk."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Lock
from typing import Generic, TypeVar

from flask import Flask

from classroom.store.db import db
from classroom.store.engine import sqlite_of, writing

Result = TypeVar("Result")


@dataclass
class _Job(Generic[Result]):
    work: Callable[[], Result]
    result: Result = field(init=False)
    error: BaseException | None = None
    was_tried: bool = False
    wake: SimpleQueue[None] = field(default_factory=SimpleQueue)


class SharedCommits(Generic[Result]):
    """Nobody waits for company: the first in line does the work of whoever is already behind it."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._line: list[_Job[Result]] = []
        self._line_lock = Lock()
        with app.app_context():
            self._has_one_writer = db.engine.dialect.name == "sqlite"

    def run(self, work: Callable[[], Result]) -> Result:
        """Runs `work` in an app context, perhaps on another thread, and gives its result once that is on disk.

        If it raises, it alone is undone, and its error is raised here. So is that of a transaction that fails.
        """
        if not self._has_one_writer:
            # PostgreSQL shares flushes itself, and one transaction would have to lock several classes.
            with self._app.app_context():
                return work()
        job = _Job(work)
        with self._line_lock:
            self._line.append(job)
            is_first = len(self._line) == 1
        if not is_first:
            job.wake.get()
        try:
            if not job.was_tried:
                self._try_together(self._line.copy())
        finally:
            # One at a time: woken all at once, they would take the interpreter from each other.
            with self._line_lock:
                del self._line[0]
                if self._line:
                    self._line[0].wake.put(None)
        if job.error:
            raise job.error
        return job.result

    def attempt(self, work: Callable[[], Result]) -> Result | None:
        """As `run`, but None in place of any error."""
        with suppress(Exception):
            return self.run(work)
        return None

    def _try_together(self, jobs: list[_Job[Result]]) -> None:
        for job in jobs:
            job.was_tried = True
        try:
            with self._app.app_context(), writing() as connection:
                if len(jobs) == 1:
                    jobs[0].result = jobs[0].work()
                else:
                    for job in jobs:
                        _do_or_undo(job, sqlite_of(connection))
        except BaseException as error:
            for job in jobs:
                job.error = job.error or error


def _do_or_undo(job: _Job[Result], driver: sqlite3.Connection) -> None:
    driver.execute("SAVEPOINT job")
    try:
        job.result = job.work()
        if db.session.registry.has():
            db.session.flush()
    except Exception as error:
        # A full disk, or a flush that fails, takes the whole transaction with it.
        if not driver.in_transaction:
            raise
        job.error = error
        driver.execute("ROLLBACK TO job")
    driver.execute("RELEASE job")
    # The next job may change a loaded row with Core, which the session would not notice.
    if db.session.registry.has():
        db.session.expunge_all()
