"""A school upgrades from release 8614424 in mid-lesson, and nobody touches a tablet.

The pages, their scripts, the cookies and the database are that release's own, recorded by `release_lesson.py`.
"""

import json
import mimetypes
import zipfile
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect
from werkzeug import Request, Response

from classroom.app import Settings
from tests.browser.screens import HOST, Tablet
from tests.browser.term.looking import looking
from tests.browser.term.release_lesson import DATABASE, RECORDING
from tests.support.apps import app_for_a_test
from tests.support.cast import Room
from tests.support.checks import gives
from tests.support.people import TeacherAtDesk

pytestmark = pytest.mark.sqlite

TODAYS_SCREEN = "#mute"


class Release:
    """Stands before today's app, and answers the recorded browsers as the release did, until it is upgraded."""

    def __init__(self, app, file):
        self.file, self.browsers = file, json.loads(file.read("about.json"))["browsers"]
        self.todays, self.is_stopped, self.is_upgraded = app.wsgi_app, False, False
        app.wsgi_app = self

    def __call__(self, environ, start_response):
        request = Request(environ)
        names = {each["cookie"]: name for name, each in self.browsers.items()}
        name = names.get(request.cookies.get("classroom"))
        return (self.answer(name, request) if name and not self.is_upgraded else self.todays)(
            environ, start_response
        )

    def answer(self, name, request):
        if self.is_stopped:
            return Response(status=502)
        if "version" in request.args:
            return Response(status=204)
        kept_as = request.path[1:] if request.path.startswith("/static/") else name + request.path
        return Response(self.file.read(kept_as), mimetype=mimetypes.guess_type(kept_as)[0] or "text/html")

    def left_open(self, name, page):
        browser = self.browsers[name]
        page.context.add_cookies(
            [{"name": "classroom", "value": browser["cookie"], "domain": HOST, "path": "/"}]
        )
        page.goto(browser["path"])
        return page


@pytest.fixture
def recording():
    with zipfile.ZipFile(RECORDING) as file:
        yield file


@pytest.fixture
def app(recording, tmp_path, clock, dice):
    """Today's code, on the release's data, a moment after it was recorded."""
    made = datetime.fromisoformat(json.loads(recording.read("about.json"))["made"])
    clock((made - datetime.now(UTC)).total_seconds())
    recording.extract(DATABASE, tmp_path)
    with app_for_a_test(Settings(tmp_path), roller=dice) as app:
        yield app


@pytest.fixture
def release(app, recording):
    return Release(app, recording)


@pytest.fixture
def teacher(app):
    return TeacherAtDesk(app, Room(1, "", "maple@example.com")).signs_in()


@pytest.fixture
def expected_errors():
    return ["401", "502"]


def calculations_of(teacher, name):
    tries = teacher.exports("tries")
    return [row["right"] for row in tries if row["skill"] == "calculate" and row["student"].startswith(name)]


def has_loaded_again(tablet):
    expect(tablet.page.locator(TODAYS_SCREEN)).to_be_attached()
    tablet.settles()


def test_no_answer_is_lost_and_the_same_tablets_go_on_to_levels_and_a_check(
    release, teacher, cast, port, open_page
):
    look = looking("upgrade-alone")
    maya, dev = (Tablet(release.left_open(name, open_page(port))) for name in ("Maya", "Dev"))
    typed = maya.works_out()
    maya.types(typed)
    dev.types(dev.works_out())
    expect(maya.page.locator(TODAYS_SCREEN)).to_have_count(0)
    look("typed-on-the-release", maya.page)
    release.is_stopped = True
    dev.button("enter").tap()

    release.is_upgraded = True

    has_loaded_again(maya)
    expect(maya.entry).to_have_text(str(typed))
    look("still-typed", maya.page)
    maya.presses("enter")
    has_loaded_again(dev)
    dev.shows("tiles")
    look("sent-meanwhile", dev.page)
    assert [calculations_of(teacher, name) for name in ("Maya", "Dev")] == [["1", "1"]] * 2

    gives(teacher, children=[cast.children["Dev"]])
    teacher.starts("own-level")
    dev.shows("check")
    dev.presses("go-on")
    dev.answers(dev.works_out())
    look("check", dev.page)
    maya.shows("roll")
    maya.plays_until(lambda: maya.panel == "keypad")
    maya.acts()
    look("own-level", maya.page)
    assert [calculations_of(teacher, name) for name in ("Maya", "Dev")] == [["1", "1", "1"]] * 2


def test_a_duel_the_live_view_and_the_projector_go_on(release, port, open_page):
    look = looking("upgrade-duel")
    ben, cleo = (Tablet(release.left_open(name, open_page(port))) for name in ("Ben", "Cleo"))
    live, projector = (
        release.left_open(name, open_page(port, (1366, 768))) for name in ("live", "projector")
    )
    board, answer = ben.open_tiles, ben.works_out()
    expect(live.locator("#summary")).to_contain_text("1 of 1 calculations")

    release.is_upgraded = True

    for each in (ben, cleo):
        has_loaded_again(each)
        assert each.open_tiles == board
    ben.answers(answer)
    look("his-turn", ben.page)
    expect(cleo.page.locator(".stage")).to_contain_text(f"= {answer}")
    look("she-watches", cleo.page)
    expect(live.locator("#summary")).to_contain_text("2 of 2 calculations")
    look("live-view", live)
    expect(projector.locator("#picture svg").first).to_be_visible()
    look("projector", projector)


def test_a_program_that_signed_in_to_the_release_plays_on(release, app):
    release.is_upgraded = True
    client = app.test_client()
    client.set_cookie("classroom", release.browsers["Maya"]["cookie"])
    before, after = json.loads(release.file.read("Maya/api/play")), client.get("/api/play").json

    kept = ("csrf", "step", "phase", "open", "dice", "stars")
    assert [after[key] for key in kept] == [before[key] for key in kept]
