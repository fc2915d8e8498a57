"""Real servers on loopback: the command in a process of its own, or an app in a thread."""

import contextlib
import json
import queue
import socket
import subprocess
import sys
import threading
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from werkzeug.serving import WSGIRequestHandler, make_server

CLASSROOM = [sys.executable, "-m", "classroom"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def run(*arguments, command=CLASSROOM, **options):
    return subprocess.run([*command, *map(str, arguments)], capture_output=True, timeout=300, **options)


@contextlib.contextmanager
def serving(*arguments, command=(*CLASSROOM, "serve"), port=None, **options):
    """Yields once the server has printed its welcome."""
    port = port or free_port()
    line = [*command, "--host", "127.0.0.1", "--port", str(port), *map(str, arguments)]
    lines = queue.SimpleQueue()
    # Linux shares the processor by session first, so its lowest-priority children do not wait behind other tests.
    options.setdefault("start_new_session", True)
    with subprocess.Popen(line, stdout=subprocess.PIPE, encoding="utf-8", **options) as process:
        reader = threading.Thread(target=_pass_on, args=(process.stdout, lines))
        reader.start()
        try:
            printed = ""
            while "Ctrl+C" not in printed:
                printed += lines.get(timeout=300) or sys.exit(f"The server stopped:\n{printed}")
            yield SimpleNamespace(url=f"http://127.0.0.1:{port}", port=port, printed=printed, process=process)
        finally:
            process.terminate()
            reader.join()


def _pass_on(stream, lines):
    for line in stream:
        lines.put(line)
    lines.put("")


@contextlib.contextmanager
def in_a_thread(app, port=0):
    """Yields the port."""
    server = make_server("127.0.0.1", port, app, threaded=True, request_handler=_Handler)
    server.answering, server.is_over = [], False
    thread = threading.Thread(target=server.serve_forever, args=(0.02,))
    thread.start()
    yield server.port
    server.is_over = True
    server.shutdown()
    thread.join()
    # A request that outlived its app would leave a connection to the database open.
    for each in server.answering:
        each.join(15)


class _Handler(WSGIRequestHandler):
    def log(self, *_):
        pass

    def run_wsgi(self):
        self.server.answering.append(threading.current_thread())
        if not self.server.is_over:
            super().run_wsgi()


class Remote:
    """A browser's worth of cookies, over a socket."""

    def __init__(self, url):
        self.url = url
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def request(self, path, body=None, headers=None):
        try:
            response = self.opener.open(Request(self.url + path, body, headers or {}), timeout=60)
        except HTTPError as error:
            response = error
        with response:
            return SimpleNamespace(
                status_code=response.status, data=response.read(), headers=response.headers
            )


class RemotePupil(Remote):
    def __init__(self, url, link):
        super().__init__(url)
        self.request(link)
        self.looks()

    def looks(self):
        self.state = json.loads(self.request("/api/play").data)
        return self.state

    def posts_again(self):
        headers = {"Content-Type": "application/json", "X-CSRFToken": self.state["csrf"]}
        return self.request("/api/play", json.dumps(self.last_body).encode(), headers)

    def does(self, action, **arguments):
        self.last_body = {"step": self.state["step"], "action": action, **arguments}
        response = self.posts_again()
        assert response.status_code == 200, response.data
        self.state = json.loads(response.data)
        return self.state
