"""The administrator's download of the whole database."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from classroom.services.errors import found
from classroom.services.operations import backups
from classroom.store.db import now
from classroom.web import access
from classroom.web.downloads import download

blueprint = Blueprint("backups", __name__)


@blueprint.get("/backup")
@access.admin
def whole_database() -> ResponseReturnValue:
    chunks = backups.as_download(found(backups.database_file()))
    return download(chunks, f"shut-the-box-{now():%Y-%m-%d}.sqlite3", "application/vnd.sqlite3")
