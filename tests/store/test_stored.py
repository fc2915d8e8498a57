"""Databases as earlier versions wrote them still open whole. docs/reliability.md says how to store the next."""

import gzip
import json
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from classroom.app import Settings, close_app, create_app
from classroom.game.codec import dump_match, load_match, load_variant
from classroom.services.play import protocol
from classroom.store import backups, versions
from tests.support.bot import Bot
from tests.support.cast import Child, Room
from tests.support.dice import LoadedDice
from tests.support.people import Pupil, TeacherAtDesk, Visitor

pytestmark = pytest.mark.sqlite

STORED = Path(__file__).with_name("stored")
VERSIONS = sorted(file.name.partition(".")[0] for file in STORED.glob("*.sqlite3.gz"))


def unpacked(name):
    return gzip.decompress((STORED / f"{name}.gz").read_bytes())


def columns_in(file):
    with closing(sqlite3.connect(file)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            table: [column[1] for column in database.execute(f"PRAGMA table_info({table})")]
            for (table,) in tables
            if table != "alembic_version"
        }


def rows_in(file, columns):
    with closing(sqlite3.connect(file)) as database:
        return {
            table: Counter(database.execute(f"SELECT [{'], ['.join(names)}] FROM {table}"))
            for table, names in columns.items()
        }


@pytest.fixture(params=VERSIONS)
def version(request):
    return request.param


@pytest.fixture
def seen(version, clock):
    """What its people saw. The server's clock is put back to that day."""
    seen = json.loads(unpacked(f"{version}.json"))
    clock((datetime.fromisoformat(seen["made"]) - datetime.now(UTC)).total_seconds())
    return seen


@pytest.fixture
def original(version, tmp_path):
    file = tmp_path / "original"
    file.write_bytes(unpacked(f"{version}.sqlite3"))
    return file


@pytest.fixture
def database(original, tmp_path):
    file = tmp_path / "school" / "classroom.sqlite3"
    file.parent.mkdir()
    file.write_bytes(original.read_bytes())
    return file


@pytest.fixture
def opened(database, seen):
    app = create_app(Settings(database.parent), roller=LoadedDice())
    app.testing = True
    yield app
    close_app(app)


def test_every_migration_has_a_stored_database():
    assert versions.known() == VERSIONS


def test_every_row_is_kept_and_a_backup_is_made_before_any_migration(opened, original, database, version):
    columns = columns_in(original)
    before = rows_in(original, columns)

    assert [table for table, rows in before.items() if not rows] == []
    assert rows_in(database, columns) == before
    kept = [file for _taken, file in backups.kept(database, backups.Kind.MIGRATION)]
    assert [(columns_in(file), rows_in(file, columns)) for file in kept] == (
        [] if versions.is_latest(version) else [(columns, before)]
    )


def test_the_teacher_signs_in_and_finds_the_same_figures(opened, seen):
    desk = TeacherAtDesk(opened, Room(1, "", seen["teacher"]["email"]))
    assert desk.submits("/sign-in", **seen["teacher"]).request.path == "/classes"

    for desk.class_page, tables in seen["figures"].items():
        for what, rows in tables.items():
            assert [{key: row[key] for key in rows[0]} for row in desk.exports(what)] == rows
    for path in ("/classes/1/results", "/students/2/results", "/lessons/1", "/lessons/2", "/variants/1"):
        desk.opens(path)


def test_a_child_signs_in_by_name_and_picture(opened, seen, original):
    child = Child(**seen["children"][0]["child"])
    (code,) = (
        code
        for (class_id, code) in rows_in(original, {"classes": ["id", "code"]})["classes"]
        if (child.id, class_id) in rows_in(original, {"students": ["id", "class_id"]})["students"]
    )

    assert Visitor(opened).submits(f"/join/{code}/{child.id}", picture=child.password).request.path == "/play"


def test_every_game_is_as_it_was_left_and_is_played_to_its_end(opened, seen):
    pupils = [Pupil(opened, Child(**each["child"])) for each in seen["children"]]
    for pupil, each in zip(pupils, seen["children"], strict=True):
        assert {key: pupil[key] for key in each["saw"]} == each["saw"]

    while playing := [each for each in pupils if each["phase"] != "over"]:
        able = [each for each in playing if each.polls()["phase"] not in ("waiting", "over")]
        assert able or all(each["phase"] == "over" for each in playing)
        for each in able:
            while each.polls()["phase"] not in ("waiting", "over"):
                Bot(each, Random(each["step"]), slips=0).acts()


def test_every_match_and_action_would_be_stored_again_byte_for_byte(original):
    rows = rows_in(original, {"matches": ["state", "rules"], "actions": ["request"]})

    for state, rules in rows["matches"]:
        assert dump_match(load_match(state, load_variant(rules))) == state
    for (request,) in rows["actions"]:
        assert protocol.spell(protocol.action_from(json.loads(request))) == request


def test_presets_have_their_keys_and_targets_their_numbers(opened, database):
    for table in ("lessons", "members", "matches"):
        names = rows_in(database, {table: ["variant_name", "preset"]})[table]
        assert {("The classic", "classic"), ("Our own", None)} <= set(names)
        assert [name for name, preset in names if not preset] == ["Our own"]

    tries = rows_in(database, {"tries": ["skill", "question", "target", "open_tiles"]})["tries"]
    assert {skill for skill, _question, target, _tiles in tries if target} == {"make", "spot"}
    for skill, question, target, tiles in tries:
        assert (
            question == f"{target} from {tiles}"
            if skill in ("make", "spot")
            else (target, tiles) == (None, None)
        )


def test_each_lesson_knows_when_it_was_last_played(opened, database):
    with closing(sqlite3.connect(database)) as stored:
        unlike = stored.execute(
            "SELECT count(*) FROM lessons WHERE active_at IS NULL OR active_at < started_at "
            "OR active_at < datetime((SELECT max(time) FROM tries WHERE lesson_id = lessons.id), '-61 seconds')"
        )
        assert unlike.fetchone() == (0,)


def test_who_had_met_a_goal_before_it_was_stored_is_counted_from_the_tries(tmp_path):
    file = tmp_path / "classroom.sqlite3"
    file.write_bytes(unpacked("0002.sqlite3"))
    with closing(sqlite3.connect(file)) as before, before:
        counts = dict(
            before.execute(
                "SELECT student_id, count(*) FROM tries WHERE lesson_id = 4 AND number = 1 GROUP BY 1"
            )
        )
        before.execute("UPDATE lessons SET goal = ? WHERE id = 4", [goal := max(counts.values())])

    close_app(create_app(Settings(tmp_path)))

    members = rows_in(file, {"members": ["student_id", "lesson_id", "has_met_goal"]})["members"]
    assert {row[:2] for row in members if row[2]} == {(each, 4) for each in counts if counts[each] == goal}
