"""`classroom launch` and `classroom stop`, with a stand-in for the browser that notes what it was answered."""

import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from classroom.cli.main import main
from classroom.services.operations import running
from classroom.store import sqlite_bug
from tests.support.backups import query
from tests.support.servers import CLASSROOM, Remote, RemotePupil, free_port, run, serving

pytestmark = pytest.mark.sqlite

BROWSER = f"""#!{sys.executable}
import sys, urllib.request
from pathlib import Path
page = urllib.request.build_opener(urllib.request.ProxyHandler({{}})).open(sys.argv[1], timeout=30)
with Path(__file__).with_name("opened").open("a") as opened:
    print(sys.argv[1], page.status, file=opened)
"""


def until(is_so):
    for _ in range(1200):
        if found := is_so():
            return found
        time.sleep(0.05)
    return pytest.fail("It never happened")


class Desktop:
    def __init__(self, folder):
        self.browser, self.port = folder / "browser", free_port()
        self.browser.write_text(BROWSER)
        self.browser.chmod(0o700)
        self.browser.with_name("opened").touch()

    @contextmanager
    def launching(self, data):
        line = [*CLASSROOM, "launch", "--data", data, "--host", "127.0.0.1", "--port", str(self.port)]
        with subprocess.Popen(line, env=os.environ | {"BROWSER": str(self.browser)}) as process:
            try:
                yield process
            finally:
                process.terminate()

    def opened(self, count):
        file = self.browser.with_name("opened")
        until(lambda: file.read_text().count("\n") >= count)
        return file.read_text().splitlines()


@pytest.fixture
def desktop(tmp_path):
    return Desktop(tmp_path)


def test_a_double_start_gives_one_server_and_opens_the_first_accounts_page_twice(desktop, tmp_path):
    data = tmp_path / "new"
    with desktop.launching(data) as first, desktop.launching(data) as second:
        one, other = desktop.opened(2)
        until(lambda: 0 in (first.poll(), second.poll()))

        assert one == other
        assert one.startswith(f"http://127.0.0.1:{desktop.port}/setup/")
        assert one.endswith(" 200")
        assert None in (first.poll(), second.poll())
        assert run("stop", "--data", data).stdout == b"Shut the Box has stopped.\n"
        assert (first.wait(30), second.wait(30)) == (0, 0)
    assert b"is not running" in run("stop", "--data", data).stdout


def test_it_opens_a_server_that_was_started_from_a_terminal(desktop, data):
    with serving("--data", data) as server, desktop.launching(data) as second:
        assert second.wait(60) == 0
        assert desktop.opened(1) == [f"{server.url}/classes 200"]


def test_after_a_crash_it_starts_again_on_the_next_port_if_another_program_has_the_first(desktop, data):
    with serving("--data", data) as server:
        server.process.kill()
    until(lambda: running.find(data) is None)
    with socket.create_server(("127.0.0.1", desktop.port)), desktop.launching(data):
        (opened,) = desktop.opened(1)
        port = running.find(data).port

    assert desktop.port < port < desktop.port + 10
    assert opened == f"http://127.0.0.1:{port}/classes 200"


def test_a_restart_opens_no_second_tab_and_ctrl_c_stops_it(desktop, data):
    with desktop.launching(data) as process:
        desktop.opened(1)
        running.ask(data, desktop.port, running.Request.RESTART)
        until(lambda: running.asked(data, desktop.port) is None)
        until(lambda: running.find(data))

        assert Remote(f"http://127.0.0.1:{desktop.port}").request("/health").status_code == 200
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    assert len(desktop.opened(1)) == 1


def test_after_a_stop_the_one_file_holds_every_answer(tmp_path):
    main(["demo", "--data", str(tmp_path / "own"), "--weeks", "0", "--students", "1"])
    ((token,),) = query(file := tmp_path / "own/classroom.sqlite3", "SELECT link_token FROM students")
    with serving("--data", file.parent) as server:
        RemotePupil(server.url, f"/go/{token}").does("roll")
        run("stop", "--data", file.parent)

    assert query(Path(shutil.copy(file, tmp_path / "alone")), "SELECT count(*) FROM actions") == [(1,)]


def test_a_request_left_from_before_a_power_cut_stops_nothing(data):
    port = free_port()
    running.ask(data, port, running.Request.STOP)
    with serving("--data", data, port=port):
        assert running.asked(data, port) is None


@pytest.mark.parametrize(
    ("version", "workers", "is_warned"),
    [((3, 51, 2), 2, True), ((3, 51, 2), 1, False), ((3, 51, 3), 2, False)],
)
def test_several_workers_on_an_old_sqlite_are_warned_of(
    monkeypatch, capsys, data, version, workers, is_warned
):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        where = ["--data", str(data), "--host", "127.0.0.1", "--port", str(taken.getsockname()[1])]
        with pytest.raises(SystemExit, match="is in use"):
            main(["serve", *where, "--workers", str(workers)])

    assert ("Use one worker" in capsys.readouterr().err) is is_warned


def test_the_versions_of_sqlite_that_were_mended_later_count_as_sound():
    sound = [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)]
    unsound = [(3, 40, 1), (3, 44, 5), (3, 45, 9), (3, 50, 6), (3, 51, 2)]

    assert [each for each in sound + unsound if sqlite_bug.is_in(each)] == unsound
