from flask import Blueprint, render_template

from classroom.web import access, lanes

blueprint = Blueprint("help", __name__)


@blueprint.get("/help")
@access.teacher
@lanes.teachers
def index() -> str:
    return render_template("help/index.html")
