"""The administrator's download of the whole database."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from classroom.services.errors import found
from classroom.services.operations import backups
from classroom.store.db import now
from classroom.web import access, lanes
from classroom.web.downloads import download_made_by

blueprint = Blueprint("backups", __name__)


@blueprint.get("/backup")
@access.admin
@lanes.downloads
def whole_database() -> ResponseReturnValue:
    database = found(backups.database_file())
    return download_made_by(
        backups.as_download,
        (database,),
        f"shut-the-box-{now():%Y-%m-%d}.sqlite3",
        "application/vnd.sqlite3",
        is_long=backups.is_long_download(database),
        as_of=backups.class_versions(),
    )
