"""The reply that carries a file."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from io import BytesIO
from tempfile import TemporaryFile

from flask import Response, abort, send_file
from flask_babel import get_locale

from classroom.store.db import db
from classroom.web.downloads import long_files
from classroom.web.downloads.process import Job, Maker

_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]+')


def download(chunks: Iterable[bytes], name: str, mimetype: str) -> Response:
    """Goes through a temporary file, so that a slow connection holds neither memory nor the database."""
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    file.writelines(chunks)
    size = file.tell()
    file.seek(0)
    response = send_file(file, mimetype, as_attachment=True, download_name=_safe(name))
    response.content_length = size
    response.headers["Cache-Control"] = "no-store"
    return response


def download_made_by(
    make: Maker, arguments: tuple[Hashable, ...], name: str, mimetype: str, *, is_long: bool, as_of: Hashable
) -> Response:
    """The file that `make(*arguments)` gives. A long one is made in a process of its own, so all must pickle."""
    if not is_long:
        return download(make(*arguments), name, mimetype)
    if not long_files.has_room_for(job := Job(make, arguments, as_of, str(get_locale()), db.engine.url)):
        abort(429)
    response = send_file(
        BytesIO(), mimetype, as_attachment=True, download_name=_safe(name), conditional=False
    )
    response.response = long_files.chunks_of(job)
    del response.content_length
    response.headers["Cache-Control"] = "no-store"
    return response


def _safe(name: str) -> str:
    # Werkzeug's ASCII spelling would turn a full-width slash into a real one. The º of "3º" stays as it is.
    marked = (
        "/" if _NOT_IN_FILE_NAMES.search(unicodedata.normalize("NFKD", each)) else each for each in name
    )
    return _NOT_IN_FILE_NAMES.sub("-", "".join(marked))
