"""Reading and answering the play API's requests, for students' games and a teacher's own."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson
from flask import Response, abort, request

from classroom.game.message import NotAllowed
from classroom.phrases.refusals import explain
from classroom.services.errors import Problem
from classroom.web import access


def body() -> Any:
    request.max_content_length = access.MAX_SMALL_BODY
    return parse(request.get_data())


def parse(sent: bytes) -> Any:
    try:
        return json.loads(sent)
    except (ValueError, RecursionError):
        return None


@contextmanager
def refusing() -> Iterator[None]:
    """Turns a malformed request, or an action that is not allowed, into a 400."""
    try:
        yield
    except Problem as problem:
        abort(400, str(problem))
    except NotAllowed as refusal:
        abort(400, explain(refusal))


def reply(state: dict[str, Any], right: bool | None = None) -> Response:
    return Response(encode(access.api_token(), state, right), content_type="application/json")


def encode(csrf: str, state: dict[str, Any], right: bool | None = None) -> bytes:
    state = {"csrf": csrf, **state}
    if right is not None:
        state["right"] = right
    return orjson.dumps(state)
