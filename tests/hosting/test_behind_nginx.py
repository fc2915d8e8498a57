"""Two real servers on one PostgreSQL, behind nginx and TLS."""

import http.client
import os
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random
from types import SimpleNamespace

import pytest

from classroom.services.identity import account_links, accounts
from classroom.store.engine import writing
from classroom.web import MAX_REQUEST_BYTES
from tests.hosting.programs import eventually, waiting_for_locks, with_database
from tests.hosting.proxy import OverTls, PupilOverTls, nginx
from tests.support.bot import Bot
from tests.support.cast import PASSWORD
from tests.support.servers import free_port, serving


@pytest.fixture
def school(data, tmp_path):
    database = os.environ["CLASSROOM_DATABASE_URL"]
    ports = set()
    while len(ports) < 4:
        ports.add(free_port())
    plain, secure, *upstreams = ports
    url = f"https://127.0.0.1:{secure}"
    with ExitStack() as stack:
        stack.enter_context(nginx(tmp_path, http=plain, https=secure, upstreams=upstreams))
        servers = {}
        for port in upstreams:
            named = with_database(f"{database}{'&' if '?' in database else '?'}application_name={port}")
            options = {"port": port, "env": named, "start_new_session": True}
            servers[port] = stack.enter_context(serving("--data", data, "--public-url", url, **options))
        yield SimpleNamespace(url=url, plain=plain, folder=tmp_path, servers=servers, database=database)


def kill(server):
    os.killpg(server.process.pid, signal.SIGKILL)
    server.process.wait()


def log_of(school):
    """It is whole once it shows a request that was sent after all the others."""
    file = school.folder / "classroom.log"
    before = file.read_text().count("/health")
    OverTls(school).request("/health")
    eventually(lambda: file.read_text().count("/health") > before)
    return file.read_text()


def actions_by_servers_tried(school):
    lines = (line for line in log_of(school).splitlines() if " POST /api/play 200 " in line)
    return Counter(line.split('"')[1].replace("127.0.0.1:", "") for line in lines)


def test_a_match_goes_on_when_a_server_is_killed_in_the_middle_of_an_action(school, app, teacher, children):
    teacher.groups("to-45", children[:2])
    bots = [Bot(PupilOverTls(school, child), Random(child.id)) for child in children[:2]]
    first = bots[0].pupil
    # Nothing else is asked in between, so the servers take turns.
    first.does("roll")
    bots[0].acts()
    assert set(actions_by_servers_tried(school)) == {str(port) for port in school.servers}

    with ThreadPoolExecutor(1) as pool:
        with app.app_context(), writing(teacher.room.id):
            action = pool.submit(bots[0].acts)
            (victim,) = map(int, waiting_for_locks(school.database))
            kill(school.servers[victim])
        action.result()
    while not all(bot.pupil.looks()["match"]["winners"] for bot in bots):
        for bot in bots:
            if bot.pupil.looks()["phase"] != "waiting" and not bot.pupil.state["match"]["winners"]:
                bot.acts()

    (survivor,) = set(school.servers) - {victim}
    assert actions_by_servers_tried(school)[f"{victim}, {survivor}"] >= 1
    assert first.state["match"]["winners"] == bots[1].pupil.state["match"]["winners"]
    stored = Counter(int(row["student_id"]) for row in teacher.exports("tries"))
    assert stored == {child.id: bot.tries for child, bot in zip(children, bots, strict=False)}


def test_a_teacher_and_a_child_get_in_with_cookies_that_need_tls(school, cast):
    teacher, child = OverTls(school), PupilOverTls(school, cast.children["Maya"])
    home = teacher.submits("/sign-in", email=cast.room.email, password=PASSWORD)
    too_big = teacher.request("/classes/new", b"x" * (MAX_REQUEST_BYTES + 1))

    assert b"Room 3" in home.data
    assert child.state["player"]["id"] == cast.children["Maya"].id
    for browser in (teacher, child):
        assert {(each.secure, each.has_nonstandard_attr("HttpOnly")) for each in browser.cookies} == {
            (True, True)
        }
    assert too_big.status_code == 413
    assert b"too much to send" in too_big.data


def test_no_log_holds_a_token_even_when_the_servers_are_down(school, app, cast):
    with app.app_context():
        invitation, reset = account_links.issue(), account_links.issue(accounts.with_email(cast.room.email))
    card, code, setup = cast.children["Maya"].link.removeprefix("/go/"), cast.room.code, "5e7" * 8
    paths = [f"/go/{card}", f"/join/{code}", f"/setup/{setup}", f"/welcome/{invitation}", f"/welcome/{reset}"]
    paths += [f"/sign-in?next=/welcome/{reset}", f"//go/{card}", f"/GO/{card}", f"/{card}", f"/go%2F{card}"]

    for server in school.servers.values():
        kill(server)
        for path in paths:
            OverTls(school).request(path, headers={"Referer": f"{school.url}/welcome/{reset}"})
    with closing(http.client.HTTPConnection("127.0.0.1", school.plain)) as plain:
        plain.request("GET", f"/go/{card}")
        assert plain.getresponse().headers["Location"] == f"https://math.school.example/go/{card}"

    assert all(
        f" GET {page} " in log_of(school) for page in ("/go 302", "/welcome 200", "/go 502", "/go 301")
    )
    logs = "".join(file.read_text() for file in school.folder.glob("*.log"))
    assert [secret for secret in (card, code, setup, invitation, reset) if secret in logs] == []
