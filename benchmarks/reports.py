"""Times every report page as a class's history and the database grow: python -m benchmarks.reports"""

import json
import os
import re
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

from benchmarks import history
from classroom.app import Settings, close_app, create_app
from classroom.services.evidence import learners
from classroom.store.engine import writing
from tests.support.servers import CLASSROOM, Remote, serving

YEAR_OF_TRIES = 200_000
PAGES = {
    "class": "/classes/1/results",
    "student": "/students/2/results",
    "lesson": "/lessons/6/summary",
    "standards": "/classes/1/standards",
    "families": "/classes/1/families",
    "levels": "/classes/1/levels",
    "replay": "/students/1/games/1",
}


def add_class(database: sqlite3.Connection, number: int) -> None:
    database.execute(
        "INSERT INTO classes (id, teacher_id, name, code, created_at, way_in, cards_use_name) "
        "SELECT ?, 1, name, ?, created_at, way_in, 0 FROM classes LIMIT 1",
        (number, number),
    )
    database.execute(
        "INSERT INTO students (id, class_id, first, last, label, animal, color, password, link_token, wrong_tries) "
        "SELECT id + 30 * (:n - 1), :n, first, last, label, animal, color, password, link_token || :n, 0 "
        "FROM students WHERE class_id = 1",
        {"n": number},
    )


def catch_up(data: Path) -> None:
    """The first class's summaries, as they are after any lesson."""
    app = create_app(Settings(data))
    with app.app_context(), writing() as connection:
        for student_id in range(1, 31):
            learners.catch_up(connection, student_id)
    close_app(app)


def measure(title: str, data: Path, sign_in: dict[str, str]) -> None:
    """Against the real server: the median of seven requests, after two to warm it up."""
    catch_up(data)
    with serving("--data", data) as server:
        teacher = Remote(server.url)
        token = re.findall(r'name="csrf_token" value="([^"]+)"', teacher.request("/sign-in").data.decode())[0]
        teacher.request("/sign-in", urlencode({"csrf_token": token, **sign_in}).encode())
        figures = []
        for name, path in PAGES.items():
            times = []
            for _ in range(9):
                start = time.perf_counter()
                assert b"Sign out" in teacher.request(path).data
                times.append(time.perf_counter() - start)
            figures.append(f"{name} {1000 * median(times[2:]):.0f}")
    print(f"{title}: {', '.join(figures)} (ms)", flush=True)


def measure_exports(data: Path) -> None:
    with closing(sqlite3.connect(data / "classroom.sqlite3")) as database:
        (code,) = database.execute("SELECT code FROM classes WHERE id = 1").fetchone()
    for kind in ("csv", "xlsx"):
        out = data / f"tries.{kind}"
        command = [
            *CLASSROOM,
            "export",
            "--data",
            str(data),
            "--class",
            code,
            "--format",
            kind,
            "--out",
            str(out),
        ]
        _pid, _status, usage = os.wait4(os.spawnv(os.P_NOWAIT, command[0], command), 0)
        print(
            f"  {kind} export: {out.stat().st_size / 1e6:.0f} MB; the process peaked at {usage.ru_maxrss / 1024:.0f} MB"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [
            *CLASSROOM,
            "demo",
            "--data",
            folder,
            "--students",
            "30",
            "--seed",
            "1",
            "--json",
        ]
        data, sign_in = Path(folder), json.loads(subprocess.check_output(command))["teacher"]
        with closing(sqlite3.connect(data / "classroom.sqlite3")) as database:
            sizes = history.sizes_of(database)
            copies = -(-YEAR_OF_TRIES // sizes["tries"])

            def grow(numbers: range) -> None:
                with database:
                    for number in numbers:
                        history.copy(database, sizes, 6 * (number % 6))

            grow(range(1, copies))
            measure(f"{copies * sizes['tries']} tries", data, sign_in)
            measure_exports(data)
            database.execute("PRAGMA cache_size = -1000000")
            with database:
                for number in range(2, 102):
                    add_class(database, number)
                    history.copy(database, sizes, 0, number - 1)
            measure("With 100 other classes", data, sign_in)
            grow(range(copies, 10 * copies))
            measure("Ten times the tries", data, sign_in)


if __name__ == "__main__":
    main()
