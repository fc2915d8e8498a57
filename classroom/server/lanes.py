"""Keeps one kind of request from holding up another, inside a worker."""

from collections.abc import Iterable
from contextlib import nullcontext
from queue import SimpleQueue
from threading import BoundedSemaphore, get_ident
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import TooManyRequests

from classroom.server.bodies import Bodies, refuse
from classroom.server.right_of_way import RightOfWay

MOST_SIGNING_IN = 16
_QUICK = ("/api/play", "/static/", "/health")
_CHILDRENS = ("/join", "/go/", "/play", "/leave", "/share")
_LIVE = ("/room", "/stage")
_REPORTS = ("/results", "/standards", "/families", "/summary")
_ACTIONS_IN_A_COMMIT = 32


class Lanes:
    """WSGI middleware. Each kind of request waits only for its own kind, and few run at once.

    More would only fight over the interpreter. A body is read before its request takes a place in a lane, so
    a tablet that drops off the Wi-Fi in the middle of one holds nothing but an idle thread.
    """

    def __init__(self, app: WSGIApplication, *, width: int, largest_body: int) -> None:
        self._app, self.bodies, self.right_of_way = app, Bodies(largest_body), RightOfWay()
        # With one writer, actions queue in `SharedCommits`, which must see them waiting to take them together.
        self._actions, self._polls = _lane(_ACTIONS_IN_A_COMMIT if width == 1 else width), _lane(width)
        self._children, self._live = _lane(min(width, 2)), _lane(min(width, 2))
        # Reports compute all the time, and two at once would crowd play out. Teachers' other pages mostly wait.
        self._reports, self._teachers = _lane(1), _lane(3)
        self._passwords, self._signing_in = _lane(1), BoundedSemaphore(MOST_SIGNING_IN)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, is_post = environ["PATH_INFO"], environ["REQUEST_METHOD"] == "POST"
        if is_post:
            self.bodies.take_in(environ)
        if is_post and path.lstrip("/") == "sign-in":
            return self._sign_in(environ, start_response)
        if path.startswith(_QUICK):
            return self._answer_quickly(self._actions if is_post else self._polls, environ, start_response)
        lane = self._lane_for(path)
        lane.get()
        try:
            with self.right_of_way.giving_way() if lane in (self._live, self._reports) else nullcontext():
                return self._app(environ, start_response)
        finally:
            lane.put(None)

    def _answer_quickly(
        self, lane: SimpleQueue[None], environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        self.right_of_way.urgent.add(this_one := get_ident())
        lane.get()
        try:
            return _whole(self._app(environ, start_response))
        finally:
            lane.put(None)
            self.right_of_way.urgent.remove(this_one)

    def _lane_for(self, path: str) -> SimpleQueue[None]:
        if path == "/" or path.startswith(_CHILDRENS):
            return self._children
        if path.endswith(_LIVE):
            return self._live
        return self._reports if path.endswith(_REPORTS) else self._teachers

    def _sign_in(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Anyone may ask for a password to be hashed, which is slow, and a long queue would hold every thread."""
        if not self._signing_in.acquire(blocking=False):
            refuse(environ, TooManyRequests())
            return self._app(environ, start_response)
        self._passwords.get()
        try:
            return self._app(environ, start_response)
        finally:
            self._passwords.put(None)
            self._signing_in.release()


def _lane(width: int) -> SimpleQueue[None]:
    """A semaphore that does its waiting in C."""
    places: SimpleQueue[None] = SimpleQueue()
    for _ in range(width):
        places.put(None)
    return places


def _whole(reply: Iterable[bytes]) -> Iterable[bytes]:
    """Granian sends a list in one go, and anything else piece by piece."""
    try:
        return list(reply)
    finally:
        if hasattr(reply, "close"):
            reply.close()
