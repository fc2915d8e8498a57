import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest
from sqlalchemy import select

from classroom.app import Settings, close_app, create_app
from classroom.cli.main import main
from classroom.store import transfer
from classroom.store.db import db
from classroom.store.engine import DATABASE_FILE, reading
from tests.hosting.programs import with_database
from tests.support.bot import Bot
from tests.support.databases import connected
from tests.support.servers import Remote, run, serving


@pytest.fixture
def data(cast_folder, tmp_path):
    """The school starts on SQLite."""
    return shutil.copytree(cast_folder[0], tmp_path / "data")


@pytest.fixture
def move(data, empty_database, monkeypatch):
    def call(folder=data):
        with monkeypatch.context() as patch:
            patch.setenv("CLASSROOM_DATABASE_URL", empty_database)
            main(["move-to-postgres", "--data", str(folder)])

    return call


@pytest.fixture
def moves_with(app, move, data, empty_database, dice):
    """Moves the school, and points these people's browsers at the new server."""
    opened = []

    def call(*people):
        close_app(app)
        move()
        opened.append(create_app(Settings(data, empty_database), roller=dice))
        for each in people:
            each.client.application = opened[0]

    yield call
    for each in opened:
        close_app(each)


def every_row(folder, url=None):
    app = create_app(Settings(folder, url))
    with app.app_context():
        rows = {name: set(reading().execute(select(table))) for name, table in db.metadata.tables.items()}
    close_app(app)
    return rows


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_every_row_arrives_and_the_folder_is_as_it_was(move, empty_database, tmp_path, capsys):
    folder = tmp_path / "demo"
    main(["demo", "--data", str(folder), "--students", "4", "--weeks", "1", "--format", "duel"])
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as source, source:
        source.execute("UPDATE classes SET name = ?", ["Νίκος \\N \t\n 🎲"])
    rows, files = every_row(folder), files_in(folder)
    move(folder)

    assert files_in(folder) == files
    assert every_row(folder, empty_database) == rows
    assert len(rows["tries"]) > 50
    assert f" {len(rows['tries'])}  tries" in capsys.readouterr().out


def test_sign_ins_and_a_game_go_on(moves_with, maya, teacher):
    maya.rolls(6, 3)
    maya.answers(8)
    before = maya.looks()
    moves_with(maya, teacher)

    assert maya.looks() == before
    assert maya.posts_again().json["right"] is False
    maya.answers(9)
    Bot(maya, Random(1), slips=0).plays_games(1)
    assert [row["answer"] for row in teacher.exports("tries")][:2] == ["8", "9"]
    assert len(teacher.exports("games")) == 1


def test_a_deleted_childs_id_is_not_given_to_another(moves_with, teacher, data, cast):
    last = max(child.id for child in cast.children.values())
    with closing(sqlite3.connect(data / DATABASE_FILE)) as source, source:
        source.execute("PRAGMA foreign_keys = ON")
        source.execute("DELETE FROM students WHERE id = ?", [last])
    moves_with(teacher)
    teacher.submits(teacher.class_page, names="Nia Newcomer")

    assert max(int(row["student_id"]) for row in teacher.exports("students")) == last + 1


def test_a_target_that_was_started_but_never_used_will_do(move, data, empty_database):
    assert every_row(data, empty_database)["settings"]
    move()

    assert every_row(data, empty_database) == every_row(data)


def test_a_target_that_holds_a_school_is_refused(move, data, empty_database):
    assert run("demo", "--weeks", 0, env=with_database(empty_database)).returncode == 0
    before = every_row(data, empty_database)

    with pytest.raises(SystemExit, match="already holds data"):
        move()
    assert every_row(data, empty_database) == before


def test_another_programs_database_is_refused(move, empty_database):
    with connected(empty_database) as target:
        target.exec_driver_sql("CREATE TABLE lunches (id integer)")
        with pytest.raises(SystemExit, match="already holds data"):
            move()
        assert target.exec_driver_sql("SELECT to_regclass('teachers')").scalar() is None


def test_a_school_that_is_still_being_served_is_not_moved(move, data):
    with serving("--data", data) as server:
        Remote(server.url).request("/join/NOPE")
        with pytest.raises(SystemExit, match="stop the server first"):
            move()


def test_rows_that_go_missing_undo_the_move(move, data, empty_database, monkeypatch):
    copy = transfer._copy_rows
    with monkeypatch.context() as patch:
        patch.setattr(transfer, "_copy_rows", lambda *call: call[2].name == "places" or copy(*call))
        with pytest.raises(SystemExit, match="Not every row of “places”"):
            move()
    move()

    assert every_row(data, empty_database) == every_row(data)


def test_a_row_that_postgresql_refuses_undoes_the_move(move, data, empty_database):
    with closing(sqlite3.connect(data / DATABASE_FILE)) as source, source:
        source.execute("UPDATE places SET step = 'many'")

    with pytest.raises(SystemExit, match="could not be used: invalid input"):
        move()
    assert every_row(data, empty_database)["teachers"] == set()
