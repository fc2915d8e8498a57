"""What a child, the teacher and the projector see when the network or the server lets them down."""

import contextlib
import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import Tablet
from tests.support.servers import serving

API = "**/api/play*"
LIVE_PARTS = re.compile(r"/(room|stage)\?")
LUNCH_SECONDS = 3600


def drop_reply(route):
    request = route.request
    route.fetch(url=request.url.replace("classroom.test", "127.0.0.1"), headers=request.all_headers())
    route.abort()


FAULTS = {
    "dropped requests": lambda route: route.abort(),
    "dropped replies": drop_reply,
    "a proxy's 502": lambda route: route.fulfill(status=502, content_type="text/html", body="Bad Gateway"),
    "a portal's page": lambda route: route.fulfill(content_type="text/html", body="<h1>Guest Wi-Fi</h1>"),
    "a portal's JSON": lambda route: route.fulfill(json={"captive": True}),
}


@pytest.fixture
def expected_errors():
    return ["net::ERR_", "502", "htmx:"]


@contextlib.contextmanager
def suffering(page, address, fault):
    """Yields the method of each request that has met the fault."""
    is_over, methods = False, []

    def handle(route):
        if is_over:
            return route.fallback()
        fault(route)
        return methods.append(route.request.method)

    page.route(address, handle)
    yield methods
    is_over = True


def notice(page):
    return page.get_by_text("Reconnecting…")


def answers_in(teacher):
    return [row["answer"] for row in teacher.exports("tries")]


def stop_clock(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)


def sets_hidden(page, is_hidden):
    page.evaluate(
        """hidden => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
        }""",
        is_hidden,
    )


@pytest.fixture
def maya(lesson, port, open_page, cast, dice):
    """She has rolled 6 and 6, and typed the 1 of 12. The test can move her tablet's clock on."""
    page = open_page(port)
    page.clock.install()
    page.goto(cast.children["Maya"].link)
    tablet = Tablet(page, dice)
    tablet.rolls(6, 6)
    tablet.types(1)
    return tablet


@pytest.mark.parametrize("fault", FAULTS)
def test_an_answer_is_sent_until_it_is_heard_and_is_stored_once(maya, teacher, fault):
    maya.types(2)
    with suffering(maya.page, API, FAULTS[fault]) as met:
        maya.button("enter").tap()
        while met.count("POST") < 2:
            maya.page.wait_for_timeout(50)
        expect(notice(maya.page)).to_be_visible()
        expect(maya.entry).to_have_text("12")
        assert answers_in(teacher) == (["12"] if fault == "dropped replies" else [])
    maya.shows("tiles")

    expect(notice(maya.page)).to_be_hidden()
    assert answers_in(teacher) == ["12"]


@pytest.mark.parametrize("file", ["js/bundles/play.js", "words/en.js", "css/play/all.css"])
def test_a_screen_that_lost_one_of_its_files_loads_again(
    lesson, port, open_page, cast, expected_errors, file
):
    expected_errors += ["reading 'en'"] * file.startswith("words")
    page, loads = open_page(port), []
    page.on("load", lambda _page: loads.append(page.url))
    page.route(f"**/{file}", FAULTS["dropped requests"], times=2)
    page.goto(cast.children["Maya"].link)
    if len(loads) < 2:
        page.wait_for_event("load")

    Tablet(page).shows("roll")


def test_a_request_that_hangs_is_owned_up_to_and_then_sent_again(maya, teacher):
    hung = []
    maya.types(2)
    maya.page.route("**/api/play", lambda route: hung.append(route), times=1)
    stop_clock(maya.page)
    with maya.page.expect_request("**/api/play"):
        maya.button("enter").tap()
    expect(maya.button("enter")).to_have_class("big go enter sending")
    maya.page.clock.run_for(3000)
    expect(notice(maya.page)).to_be_visible()
    maya.page.clock.run_for(5000)
    maya.page.clock.resume()
    maya.shows("tiles")

    expect(notice(maya.page)).to_be_hidden()
    expect(maya.page.locator(".sending")).to_have_count(0)
    assert (len(hung), answers_in(teacher)) == (1, ["12"])


def test_a_minute_offline_loses_nothing_that_was_typed_before_or_during_it(maya, teacher, clock):
    page = maya.page
    page.context.set_offline(True)
    page.clock.run_for(30_000)
    expect(notice(page)).to_be_visible()
    maya.types(2)
    maya.button("enter").tap()
    page.clock.run_for(30_000)
    clock(60)
    expect(maya.entry).to_have_text("12")
    page.context.set_offline(False)
    maya.shows("tiles")

    expect(notice(page)).to_be_hidden()
    assert answers_in(teacher) == ["12"]


def test_a_poll_that_comes_back_late_does_not_undo_a_newer_one(maya, teacher, lesson):
    page, late = maya.page, []
    before = page.evaluate("fetch('/api/play').then(reply => reply.text())")
    stop_clock(page)
    page.route(API, lambda route: late.append(route), times=1)
    while not late:
        sets_hidden(page, False)
    teacher.presses(f"{lesson}/pause")
    sets_hidden(page, False)
    maya.shows("waiting")
    page.route(API, lambda route: route.fulfill(status=204))
    with page.expect_event("requestfinished", lambda request: request == late[0].request):
        late[0].fulfill(content_type="application/json", body=before)
    with page.expect_request(API):
        page.clock.resume()

    assert maya.panel == "waiting"


@contextlib.contextmanager
def asleep(page, clock):
    """It wakes before its Wi-Fi does."""
    sets_hidden(page, True)
    page.context.set_offline(True)
    clock(LUNCH_SECONDS)
    yield
    page.clock.fast_forward(LUNCH_SECONDS * 1000)
    sets_hidden(page, False)
    expect(notice(page)).to_be_visible()
    page.context.set_offline(False)
    expect(notice(page)).to_be_hidden()


def test_a_tablet_that_slept_through_lunch_goes_on_from_the_half_typed_answer(maya, teacher, clock):
    with asleep(maya.page, clock):
        pass
    maya.answers(2)

    maya.shows("tiles")
    assert answers_in(teacher) == ["12"]


def test_a_tablet_that_slept_into_another_lesson_joins_it(maya, teacher, lesson, clock):
    with asleep(maya.page, clock):
        teacher.ends(lesson)
        teacher.starts("multiply-then")
    maya.shows("roll")

    assert len(maya.open_tiles) == 12
    assert (maya.player, answers_in(teacher)) == ("Maya", [])


@pytest.mark.sqlite
def test_a_game_and_its_live_view_outlast_a_restart_of_the_real_server(
    data, lesson, teacher, cast, open_page, laptop
):
    with serving("--data", data) as server:
        page = open_page(server.port)
        page.goto(cast.children["Maya"].link)
        maya = Tablet(page)
        maya.rolls()
        total = sum(page.evaluate("fetch('/api/play').then(reply => reply.json())")["dice"])
        maya.types(total)
        live = open_page(server.port, storage_state=laptop.context.storage_state())
        live.goto(lesson)
    maya.button("enter").tap()
    for each in (page, live):
        expect(notice(each)).to_be_visible()
    expect(maya.entry).to_have_text(str(total))

    with serving("--data", data, port=server.port):
        maya.shows("tiles")
        expect(live.locator("#summary")).to_contain_text("Right on the first try so far")
        for each in (page, live):
            expect(notice(each)).to_be_hidden()
    assert answers_in(teacher) == [str(total)]


@pytest.mark.parametrize(("view", "joined"), [("", "1 of 5 have joined"), ("/projector", "1 of 5 are here")])
def test_the_teachers_screens_say_that_they_are_cut_off_and_catch_up(laptop, lesson, pupil, view, joined):
    laptop.clock.install()
    laptop.goto(lesson + view)
    for fault in (FAULTS["dropped requests"], FAULTS["a proxy's 502"], FAULTS["a portal's page"]):
        with suffering(laptop, LIVE_PARTS, fault):
            laptop.clock.run_for(2000)
            expect(notice(laptop)).to_be_visible()
        laptop.clock.run_for(1000)
        expect(notice(laptop)).to_be_hidden()
    hung = []
    with suffering(laptop, LIVE_PARTS, lambda route: hung.append(route)):
        while not hung:
            laptop.clock.run_for(1000)
        laptop.clock.run_for(3000)
        expect(notice(laptop)).to_be_visible()
        pupil("Maya")
    for route in hung:
        route.abort()

    expect(laptop.get_by_text(joined)).to_be_visible()
    expect(notice(laptop)).to_be_hidden()
