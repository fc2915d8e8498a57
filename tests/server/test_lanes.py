import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from werkzeug.test import Client

from classroom.server.lanes import Lanes, Routes
from classroom.web.lanes import Lane, lane_of
from tests.security.site import furnish, routes_of
from tests.support.servers import RemotePupil, serving


def test_a_slow_report_holds_up_only_other_reports():
    may_finish, reports_begun = threading.Event(), threading.Semaphore(0)

    def app(environ, start_response):
        if environ["PATH_INFO"].endswith("/results"):
            reports_begun.release()
            may_finish.wait(60)
        start_response("200 OK", [])
        return [b"done"]

    lanes = Lanes(app, width=1, largest_body=100)
    with ThreadPoolExecutor(6) as pool:
        reports = [pool.submit(Client(lanes).get, "/classes/1/results") for _ in range(6)]
        assert reports_begun.acquire(timeout=60)
        replies = [
            Client(lanes).post("/api/play"),
            Client(lanes).get("/api/play"),
            Client(lanes).get("/join"),
            Client(lanes).get("/lessons/1/room"),
            Client(lanes).post("/lessons/1/pause"),
        ]
        assert not reports_begun.acquire(blocking=False)
        assert not any(each.done() for each in reports)
        may_finish.set()

    assert [each.data for each in replies] == [b"done"] * 5


LANES = {
    Lane.FILES: "static health.health backups.has_restarted",
    Lane.PLAY: "play.state play.act",
    Lane.CHILDREN: "play.screen join.home join.enter_code join.names join.password join.share join.leave",
    Lane.PROGRESS: "progress.mine progress.finds progress.boxes progress.stars progress.news progress.seen",
    Lane.CARDS: "join.by_link tablets.greet tablets.by_name",
    Lane.CONTROLS: "live.show live.pause live.end projector.podium",
    Lane.LIVE: "live.room signing_in.locked_out projector.screen projector.stage tablets.progress",
    Lane.REPORTS: "reports.of_class reports.of_standards reports.of_lessons reports.of_lesson reports.of_student "
    "reports.misses_of_student reports.games_of_student reports.of_skills reports.of_facts "
    "classes.week_of checks.of_class meetings.of_student printables.for_families coaching.overview",
    Lane.DOWNLOADS: "reports.export privacy.records_of backups.whole_database",
    Lane.UPLOADS: "restoring.upload restoring.upload_first",
    Lane.PASSWORDS: "accounts.sign_in",
    Lane.PROVIDER: "accounts.to_provider accounts.back_from_provider accounts.accept_by_provider "
    "accounts.link_provider",
}


def test_every_route_declares_a_lane_and_its_requests_go_there(app, teacher, pupil):
    _child, things = furnish(teacher, pupil, "Maya")
    expected = {endpoint: lane for lane, endpoints in LANES.items() for endpoint in endpoints.split()}
    routes = Routes(app)

    for route in routes_of(app, "GET", "HEAD", "POST"):
        endpoint = route.rule.endpoint
        lane = expected.get(endpoint, Lane.TEACHERS)
        assert lane_of(app.view_functions[endpoint]) is lane, endpoint
        assert routes.lane_for(route.path(things), route.method) is lane, endpoint
        # A child never waits behind a teacher.
        assert route.access != "tablet" or lane in (Lane.PLAY, Lane.CHILDREN, Lane.PROGRESS), endpoint
    assert expected.keys() <= app.view_functions.keys()


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("POST", "//sign-in", Lane.PASSWORDS),
        ("GET", "/playground", Lane.TEACHERS),
        ("PUT", "/play", Lane.TEACHERS),
    ],
)
def test_an_odd_address_goes_where_flask_would_take_it(app, method, path, lane):
    assert Routes(app).lane_for(path, method) is lane


@pytest.mark.parametrize(
    ("stuck", "others"),
    [
        (
            "GET /classes/1/export/tries.xlsx",
            ["POST /lessons/1/pause", "GET /lessons/1", "GET /classes", "GET /me"],
        ),
        ("GET /variants/preview", ["POST /lessons/1/pause", "GET /lessons/1", "GET /me"]),
        ("POST /classes/new", ["POST /lessons/1/pause", "GET /classes"]),
        ("POST /lessons/1/pause", ["GET /lessons/1"]),
        ("GET /me", ["GET /play"]),
        ("GET /go/card", ["GET /join", "GET /play"]),
        ("GET /api/play", ["GET /health", "POST /api/play"]),
    ],
)
def test_a_full_lane_holds_up_no_other(stuck, others):
    may_finish, has_begun = threading.Event(), threading.Event()

    def app(environ, start_response):
        if f"{environ['REQUEST_METHOD']} {environ['PATH_INFO']}" == stuck:
            has_begun.set()
            may_finish.wait(60)
        start_response("200 OK", [])
        return [b"done"]

    def send(line):
        method, path = line.split()
        return Client(lanes).open(path, method=method).data

    lanes = Lanes(app, width=1, largest_body=100)
    with ThreadPoolExecutor(6) as pool:
        waiting = [pool.submit(send, stuck) for _ in range(6)]
        assert has_begun.wait(60)
        assert [send(line) for line in others] == [b"done"] * len(others)
        assert not any(each.done() for each in waiting)
        may_finish.set()


@pytest.mark.sqlite
def test_tablets_that_drop_off_the_network_in_mid_request_hold_nobody_up(data, cast, lesson):
    with serving("--data", data) as server, ExitStack() as stalled:
        for _ in range(30):
            tablet = stalled.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            tablet.sendall(b"POST /api/play HTTP/1.1\r\nHost: x\r\nContent-Length: 50\r\n\r\n{")

        pupil = RemotePupil(server.url, cast.children["Maya"].link)

        assert pupil.does("roll")["phase"] == "answer"
