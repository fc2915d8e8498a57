import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from werkzeug.test import Client

from classroom.server.lanes import Lanes
from tests.support.servers import RemotePupil, run, serving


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


def test_tablets_that_drop_off_the_network_in_mid_request_hold_nobody_up(tmp_path):
    demo = json.loads(run("demo", "--data", tmp_path, "--weeks", 0, "--students", 1, "--json").stdout)
    with serving("--data", tmp_path) as server, ExitStack() as stalled:
        for _ in range(30):
            tablet = stalled.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            tablet.sendall(b"POST /api/play HTTP/1.1\r\nHost: x\r\nContent-Length: 50\r\n\r\n{")

        pupil = RemotePupil(server.url, demo["classes"][0]["students"][0]["link"])

        assert pupil.does("roll")["phase"] == "answer"
