import json
import os
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from classroom.app import Settings, close_app, create_app
from classroom.cli.main import main
from tests.support.bot import Bot
from tests.support.people import read_csv
from tests.support.servers import RemotePupil, free_port, run, serving

WITH_A_SMALL_DEMO = """
from functools import partial
from classroom.__main__ import main
from classroom.services.operations import demo
demo.Options = partial(demo.Options, students=3, weeks=1)
main()
"""


@pytest.fixture
def classroom(capsysbinary):
    """Runs a command in this process, and gives what it printed."""

    def call(*arguments):
        main([str(each) for each in arguments])
        return capsysbinary.readouterr().out

    return call


@pytest.fixture
def demo(classroom, tmp_path):
    def make(*arguments, folder="demo"):
        return json.loads(classroom("demo", "--data", tmp_path / folder, "--json", *arguments))

    return make


def test_a_seed_fixes_the_names_and_the_history(demo, classroom, tmp_path):
    histories = []
    for folder in ("one", "two"):
        code = demo("--students", 3, "--weeks", 1, "--seed", 7, folder=folder)["classes"][0]["code"]
        tries = read_csv(classroom("export", "--data", tmp_path / folder, "--class", code.lower()))
        histories.append([(row["student"], row["question"], row["answer"]) for row in tries])

    assert histories[0] == histories[1]
    assert len(histories[0]) > 50


def test_the_demo_names_all_four_children_who_miss_the_7s_and_8s(whole_demo, classroom):
    folder, made = whole_demo()
    (room,) = made["classes"]
    rows = read_csv(classroom("export", "--data", folder, "--class", room["code"], "--what", "findings"))
    kinds = {kind: [row for row in rows if row["kind"] == kind] for kind in ("weak-table", "avoids", "ready")}
    named = {(int(row["student_id"]), row["about"]) for row in kinds["weak-table"]}

    assert {(student, about) for student in (2, 6, 14, 18) for about in ("× 7", "× 8")} <= named
    assert {about for student, about in named if student in (2, 6, 14, 18)} == {"× 7", "× 8"}
    assert [row["student_id"] for row in kinds["avoids"]] == ["4", "16"]
    assert {"4", "16"}.isdisjoint(row["student_id"] for row in kinds["ready"])


def test_a_demo_of_the_path_has_children_at_many_levels_and_a_lesson_at_each_ones_own(
    demo, classroom, tmp_path
):
    (room,) = demo("--path", "--grade", "k", "--students", 5, "--weeks", 2, "--seed", 1)["classes"]
    students = read_csv(
        classroom("export", "--data", tmp_path / "demo", "--class", room["code"], "--what", "students")
    )
    app = create_app(Settings(tmp_path / "demo"))
    client = app.test_client()
    client.get(room["students"][4]["link"])
    state = client.get("/api/play").json
    close_app(app)

    (far_ahead,) = (row["level"] for row in students if row["student"] == room["students"][4]["name"])
    assert len({row["level"] for row in students}) >= 3
    assert (state["level"]["key"], state["lesson"]["kind"]) == (far_ahead, "lesson")
    assert state["level"]["number"] > 10
    checks = read_csv(
        classroom("export", "--data", tmp_path / "demo", "--class", room["code"], "--what", "checks")
    )
    assert {(row["check"], row["questions"]) for row in checks} == {("Sums to 5", "20")}
    assert len(checks) in (10, 15)


def test_a_demo_of_the_path_opens_its_lesson_in_any_format(demo, tmp_path):
    (room,) = demo("--path", "--format", "duel", "--students", 2, "--weeks", 0)["classes"]
    app = create_app(Settings(tmp_path / "demo"))
    client = app.test_client()
    client.get(room["students"][0]["link"])
    state = client.get("/api/play").json
    close_app(app)

    assert (state["match"]["format"], state["level"]["key"]) == ("duel", "near-doubles")


def test_a_demo_opens_a_lesson_on_its_variant(demo, tmp_path):
    options = "--weeks 0 --classes 2 --students 90 --rule a*b --faces 7,7 --faces 8,8 --digits --tiles 2,4,11"
    classes = demo(*options.split())["classes"]
    app = create_app(Settings(tmp_path / "demo"))
    client = app.test_client()
    client.get(classes[1]["students"][0]["link"])
    state = client.get("/api/play").json
    for action in ({"action": "roll"}, {"action": "answer", "reading": 0, "value": 56}):
        state = client.post(
            "/api/play", json={"step": state["step"], **action}, headers={"X-CSRFToken": state["csrf"]}
        ).json
    close_app(app)

    assert len({student["name"] for student in classes[1]["students"]}) == 90
    assert (state["tiles"], state["target"]) == ([2, 4, 11], 11)


def failure_of(line, capsys):
    """Only `serve` needs a process of its own."""
    if line[0] == "serve":
        result = run(*line, encoding="utf-8")
        return result.returncode, result.stderr
    with pytest.raises(SystemExit) as leaving:
        main(line)
    code, said = leaving.value.code, capsys.readouterr().err
    return (1, said + code) if isinstance(code, str) else (code, said)


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("demo --data {data}", "already holds data"),
        ("demo --data {new} --rule a+d", "at character 3"),
        ("demo --data {new} --rule a-a", "never a whole number above 0"),
        ("demo --data {new} --faces 1,2", "once for each die"),
        ("demo --data {new} --grade 3", "needs --path"),
        ("demo --data {new} --students many", "whole number"),
        ("export --data {data} --class NOPE", "No class has the code NOPE"),
        ("export --data {new} --class NOPE", "no classroom data"),
        ("serve --data {data}/classroom.sqlite3/x --port {free}", "Could not use"),
        ("serve --data {new} --host 127.0.0.1 --port {busy}", "is in use"),
        ("serve --public-url school", "must look like"),
    ],
)
def test_a_failure_is_one_plain_line(data, tmp_path, capsys, arguments, cause):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        places = {"data": data, "new": tmp_path / "new", "busy": busy.getsockname()[1], "free": free_port()}
        line = [word.format(**places) for word in arguments.split()]
        status, said = failure_of(line, capsys)

    assert status != 0
    assert len(said.splitlines()) == 1
    assert cause in said
    assert not (tmp_path / "new").exists()


def test_an_export_is_the_teachers_download_whatever_the_consoles_encoding(teacher, data):
    teacher.submits(teacher.class_page, names="Νίκος")
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C", "PYTHONUTF8": "0"}
    result = run("export", "--data", data, "--class", teacher.room.code, "--what", "students", env=ascii_only)

    assert result.stdout == teacher.get(f"{teacher.class_page}/export/students.csv").data
    assert "Νίκος".encode() in result.stdout


def test_several_workers_store_one_request_once(data, cast, lesson, teacher):
    with serving("--data", data, "--workers", 2) as server:
        link = cast.children["Maya"].link
        RemotePupil(server.url, link).does("roll")
        tabs = [RemotePupil(server.url, link) for _ in range(8)]
        with ThreadPoolExecutor(len(tabs)) as pool:
            list(pool.map(lambda tab: tab.does("answer", reading=0, value=99), tabs))

    assert len(teacher.exports("tries")) == 1


def test_the_demo_is_kept_apart_and_reused(tmp_path):
    printed, port = [], free_port()
    for _ in range(2):
        with serving(
            "--data",
            tmp_path,
            "--demo",
            port=port,
            command=(sys.executable, "-c", WITH_A_SMALL_DEMO, "serve"),
        ) as server:
            printed.append(server.printed[server.printed.index("Teacher:") :])
            child = json.loads((tmp_path / "demo/demo.json").read_text())["classes"][0]["students"][0]
            Bot(RemotePupil(server.url, child["link"]), Random(1)).plays_games(1)

    assert printed[0] == printed[1]
    assert "Password:" in printed[0]
    assert [path.name for path in tmp_path.iterdir()] == ["demo"]


def test_killing_the_main_process_frees_the_port(data):
    with serving("--data", data) as server:
        server.process.kill()
        for _ in range(200):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", server.port)):
                    return
            time.sleep(0.05)
    pytest.fail("A worker is still serving")
