"""Every test gets its own copy of a real, migrated database that holds the same small cast.

With CLASSROOM_TEST_DATABASE_URL set, the copies are on that PostgreSQL server, and only tests that use one are run.
"""

import gc
import json
import shutil
import zlib
from contextlib import nullcontext
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from classroom import child_processes, paths
from classroom.app import Settings, close_app, create_app
from classroom.services.identity import account_links
from classroom.services.operations import to_postgresql
from classroom.services.play.choosing import chosen_questions
from classroom.services.reports import exports
from classroom.store import engine
from classroom.store.db import now
from tests.support import caches, databases
from tests.support.apps import app_for_a_test
from tests.support.cast import COACH, PASSWORD, fill_with_cast
from tests.support.clock import Calendar
from tests.support.dice import LoadedDice
from tests.support.downloads import Gate
from tests.support.once import made_once
from tests.support.people import Coach, Pupil, TeacherAtDesk
from tests.support.servers import run

settings.register_profile(
    "suite", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("suite")

# They need more than Python, so they run only when they are named.
collect_ignore = ["hosting", "windows"]

# At Python's own threshold, a sixth of the suite's time goes on looking for garbage.
gc.set_threshold(10_000, 5, 1000)


def pytest_collection_finish():
    gc.freeze()


def pytest_collection_modifyitems(config, items):
    if databases.SERVER:
        config.hook.pytest_deselected(items=[item for item in items if not _runs_on_postgresql(item)])
        items[:] = filter(_runs_on_postgresql, items)
    # Mixes the folders, so that a browser's waits are filled by tests that only compute.
    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: zlib.crc32(item.path.name.encode() + item.path.parent.name.encode()))


def _runs_on_postgresql(item):
    has_database = {"data", "empty_app"} & set(item.fixturenames) or item.path.parent.name == "hosting"
    return has_database and not item.get_closest_marker("sqlite")


@pytest.fixture(scope="session", autouse=True)
def nothing_worked_out_twice():
    with pytest.MonkeyPatch.context() as patch:
        caches.share(patch)
        yield


@pytest.fixture(autouse=True)
def the_same_questions_each_time():
    chosen_questions.random.seed(1)


@pytest.fixture(scope="session")
def cast_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cast")
    app = create_app(Settings(folder))
    with app.app_context():
        cast = fill_with_cast()
    close_app(app)
    return folder, cast


@pytest.fixture
def cast(cast_folder):
    return cast_folder[1]


@pytest.fixture(scope="session")
def cast_on_postgresql(cast_folder, tmp_path_factory):
    folder = shutil.copytree(cast_folder[0], tmp_path_factory.mktemp("moving") / "cast")
    with databases.throwaway() as url:
        to_postgresql.to_postgresql(folder / engine.DATABASE_FILE, databases.url_of(url))
        yield url


@pytest.fixture
def data(cast_folder, tmp_path, request, monkeypatch):
    """On PostgreSQL the folder is empty, and `Settings(data)` and every command open the test's database."""
    folder = tmp_path / "data"
    if not databases.SERVER:
        yield shutil.copytree(cast_folder[0], folder)
        return
    folder.mkdir()
    usual = engine.database_url
    with databases.throwaway(like=request.getfixturevalue("cast_on_postgresql")) as url:
        monkeypatch.setenv("CLASSROOM_DATABASE_URL", url)
        monkeypatch.setattr(
            engine,
            "database_url",
            lambda data, given=None: usual(data, given or (url if data == folder else None)),
        )
        yield folder


@pytest.fixture
def whole_demo(tmp_path_factory, worker_id, tmp_path):
    """The test's own copy of `classroom demo --seed 1` with these flags, and what that printed."""

    def copy(*flags):
        def make(folder):
            made = run("demo", "--data", folder, "--seed", 1, "--json", *flags, check=True)
            (folder / "printed.json").write_bytes(made.stdout)

        shared = made_once(tmp_path_factory, worker_id, "".join(("demo", *flags)), make)
        return shutil.copytree(shared, tmp_path / "demo"), json.loads((shared / "printed.json").read_bytes())

    return copy


@pytest.fixture
def dice():
    return LoadedDice()


@pytest.fixture(autouse=True)
def usual_priority():
    """At the lowest, the solver and long downloads would wait for minutes behind the tests that run beside them."""
    unhindered = (
        "import os, runpy, sys; os.nice = lambda _: 0; "
        "del sys.argv[0]; runpy.run_path(sys.argv[0], run_name='__main__')"
    )
    with mock.patch.object(child_processes, "_PYTHON", (*child_processes._PYTHON, "-c", unhindered)):
        yield


@pytest.fixture
def app(data, dice):
    with app_for_a_test(Settings(data), migrate=False, roller=dice) as app:
        yield app


@pytest.fixture
def empty_app(tmp_path, dice):
    with (
        databases.throwaway() if databases.SERVER else nullcontext() as url,
        app_for_a_test(Settings(tmp_path / "empty", url), roller=dice) as app,
    ):
        yield app


@pytest.fixture
def clock(monkeypatch):
    """`clock(seconds)` lets that much time pass for the server."""
    return Calendar(monkeypatch).passes


@pytest.fixture
def morning(clock):
    """So that no test's day ends in the middle of it."""
    clock((24 + 9) * 3600 - now().timestamp() % (24 * 3600))


@pytest.fixture
def gate(tmp_path, monkeypatch):
    """Makes every export a long one, which is not finished until `gate.open()`."""
    gate = Gate(tmp_path / "gate")
    monkeypatch.setenv("PYTHONPATH", str(paths.PACKAGE.parent))
    monkeypatch.setattr(exports, "is_long", lambda *_: True)
    monkeypatch.setattr(exports, "as_file", gate)
    return gate


@pytest.fixture
def children(cast):
    """Maya, Ben, Cleo, Dev and Eli."""
    return list(cast.children.values())[:5]


@pytest.fixture
def teacher(app, cast):
    return TeacherAtDesk(app, cast.room).is_signed_in()


@pytest.fixture
def other_teacher(app, cast):
    return TeacherAtDesk(app, cast.other_room).is_signed_in()


@pytest.fixture
def coach(app):
    with app.app_context():
        invitation = account_links.issue(for_coach=True)
        account_links.accept_invitation(invitation, "Cora Concocted", COACH, PASSWORD, "UTC")
    return Coach(app).signs_in()


@pytest.fixture
def lesson(teacher):
    """The address of a running lesson on the classic."""
    return teacher.starts()


@pytest.fixture
def pupil(app, cast, dice):
    """Signs in any child of the cast, by first name, on a tablet of their own."""
    return lambda name: Pupil(app, cast.children[name], dice)


@pytest.fixture
def maya(pupil, lesson):
    return pupil("Maya")


@pytest.fixture
def ben(pupil, lesson):
    return pupil("Ben")


@pytest.fixture
def table(teacher, pupil, children):
    """Starts a lesson for one group, and signs its children in."""

    def start(format_name, count=2, **fields):
        start.lesson = teacher.groups(format_name, children[:count], **fields)
        pupils = [pupil(child.name.split()[0]) for child in children[:count]]
        for each in pupils:
            each.looks()
        return pupils

    return start
