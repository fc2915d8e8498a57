"""Static files, compressed, under a prefix made from a hash of them all, so cached for good."""

import fnmatch
import gzip
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import PurePosixPath
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, abort, request

from classroom import paths
from classroom.phrases.languages import LANGUAGES
from classroom.web import access, lanes
from classroom.web.play import page as play_page

# Not `mimetypes`, which on Windows reads the registry and can call a module text/plain.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
# Style sheets that are sent as one. It lies as deep as those that hold addresses, which are relative.
_JOINED = {
    "css/every-page.css": ("tokens", "base"),
    "css/children/pages.css": ("children/child", "children/door"),
    "css/play/all.css": ("play/*", "children/check-screen"),
    "css/teacher-pages.css": (
        "teacher",
        "forms",
        "reports/reports",
        "reports/charts",
        "reports/downloads",
        "help",
        "tablet-check",
        "paper/print",
    ),
}


@cache
def _files() -> dict[str, bytes]:
    found = sorted(path for path in paths.STATIC.rglob("*") if path.suffix in _TYPES)
    words = {f"words/{each}.js": play_page.words_script(each) for each in LANGUAGES}
    files = {path.relative_to(paths.STATIC).as_posix(): path.read_bytes() for path in found}
    return files | words | {name: _joined(files, parts) for name, parts in _JOINED.items()}


def _joined(files: dict[str, bytes], parts: tuple[str, ...]) -> bytes:
    return b"\n".join(files[name] for part in parts for name in fnmatch.filter(files, f"css/{part}.css"))


@cache
def _prefix() -> str:
    digest = hashlib.sha256()
    for name, content in _files().items():
        digest.update(name.encode() + b"\0" + content)
    return digest.hexdigest()[:10]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name], mtime=0)


def static_url(name: str) -> str:
    return f"/static/{_prefix()}/{name}"


def modules_in(folder: str) -> list[str]:
    """A released name. Pages load bundles instead."""
    return [static_url(name) for name in _files() if name.startswith(f"{folder}/")]


@access.public
@lanes.files
def _serve(prefix: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    suffix = PurePosixPath(name).suffix
    response = Response(_files()[name], mimetype=_TYPES[suffix])
    response.vary.add("Accept-Encoding")
    if suffix not in (".png", ".woff2") and request.accept_encodings["gzip"]:
        response.data = _compressed(name)
        response.content_encoding = "gzip"
    # A page that was open during an upgrade asks under the old prefix.
    is_current = prefix == _prefix()
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if is_current else "no-cache"
    return response


def _replaying(app: WSGIApplication) -> WSGIApplication:
    """Flask answers for each file once. A school signing in asks for them ten thousand times."""
    replies: dict[str, tuple[bytes, list[tuple[str, str]]]] = {}

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, codings = environ["PATH_INFO"], environ.get("HTTP_ACCEPT_ENCODING", "")
        is_usual = (
            path.startswith("/static/")
            and (environ["REQUEST_METHOD"], environ.get("QUERY_STRING", "")) == ("GET", "")
            and "gzip" in codings.split(", ")
        )
        if not is_usual:
            return app(environ, start_response)
        if path not in replies:
            reply = Response.from_app(app, environ, buffered=True)
            if not reply.cache_control.immutable:
                return reply(environ, start_response)
            replies[path] = reply.data, list(reply.headers)
        body, headers = replies[path]
        start_response("200 OK", list(headers))
        return [body]

    return answer


def init_app(app: Flask) -> None:
    app.add_url_rule("/static/<token:prefix>/<path:name>", "static", _serve)
    app.wsgi_app = _replaying(app.wsgi_app)  # type: ignore[method-assign, assignment]
    app.jinja_env.globals.update(static_url=static_url)
