"""Getting in and out: no double tap, reload, Back or dead network may cost a child anything."""

import re
import time

import pytest
from playwright.sync_api import expect

from classroom.phrases.pictures import PASSWORDS
from classroom.store.db import db
from classroom.store.models import Student
from tests.browser.screens import Tablet

NAME_LIST = re.compile(r"/join/\w+$")


@pytest.fixture
def expected_errors():
    return ["net::ERR_"]


@pytest.fixture
def lag(app):
    """`lag(seconds)` holds back each page for that long after the server has acted."""
    inner, wait = app.wsgi_app, [0]

    def slowly(environ, start_response):
        reply = inner(environ, start_response)
        if not environ["PATH_INFO"].startswith(("/static/", "/health")):
            time.sleep(wait[0])
        return reply

    app.wsgi_app = slowly
    return lambda seconds: wait.__setitem__(0, seconds)


@pytest.fixture
def page(lag, lesson, port, open_page, cast):
    """At the list of names."""
    page = open_page(port)
    page.goto(f"/join/{cast.room.code}")
    return page


@pytest.fixture
def tries_used(app, children):
    def count():
        with app.app_context():
            return sum(db.session.get_one(Student, each.id).wrong_tries for each in children)

    return count


def picture(page, name):
    return page.locator(f'.passwords [value="{name}"]')


def wrong_for(child):
    return [each for each in PASSWORDS if each != child.password]


def name_of(page, name):
    return page.locator(".names .big", has_text=name)


def not_you(page):
    return page.get_by_text("Not you?")


def double_tap(target, gap=0.35, at=None):
    """On the screen itself, whatever has come under the finger by the second tap."""
    target.tap(trial=True)
    box = target.bounding_box()
    x, y = at or (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    target.page.touchscreen.tap(x, y)
    time.sleep(gap)
    target.page.touchscreen.tap(x, y)


def signs_in(page, child):
    name_of(page, child.name.split()[0]).tap()
    picture(page, child.password).tap()
    return Tablet(page)


def who_is_in(page):
    return page.evaluate("fetch('/api/play').then(reply => reply.json())").get("seats", [])


def is_at_the_names(page):
    page.wait_for_url(NAME_LIST)
    expect(page.get_by_role("heading")).to_have_text("Tap your name")


SPEEDS = pytest.mark.parametrize("seconds", [0, 0.25, 0.6], ids=["fast", "slow", "slower"])


@SPEEDS
def test_a_double_tap_on_the_right_picture_signs_in(page, children, lag, seconds, tries_used):
    name_of(page, "Maya").tap()
    picture(page, children[0].password).wait_for()
    lag(seconds)

    double_tap(picture(page, children[0].password))

    expect(page.locator("#player")).to_have_text("Maya")
    assert tries_used() == 0


@SPEEDS
def test_a_double_tap_on_a_name_picks_no_picture(page, lag, seconds, tries_used):
    box = name_of(page, "Cleo").bounding_box()
    name_of(page, "Cleo").tap()
    page.wait_for_selector(".passwords")
    pictures = [each.bounding_box() for each in page.locator(".passwords button").all()]
    spots = [(box["x"] + x, box["y"] + y) for x in (20, 50, 80) for y in (15, 40, 60)]
    over_a_picture = next(
        (x, y)
        for x, y in spots
        for each in pictures
        if 10 < x - each["x"] < each["width"] - 10 and 10 < y - each["y"] < each["height"] - 10
    )
    page.go_back()
    lag(seconds)

    double_tap(name_of(page, "Cleo"), at=over_a_picture)

    page.wait_for_timeout(1000 + 3000 * seconds)
    expect(page.locator(".passwords")).to_be_visible()
    assert tries_used() == 0


@SPEEDS
def test_a_double_tap_on_a_wrong_picture_is_one_try(page, children, lag, seconds, tries_used):
    name_of(page, "Maya").tap()
    page.wait_for_selector(".passwords")
    lag(seconds)

    double_tap(picture(page, wrong_for(children[0])[4]))

    page.wait_for_timeout(1000 + 3000 * seconds)
    expect(page.get_by_role("alert")).to_contain_text("Not that one")
    assert tries_used() == 1


def test_reloading_or_going_back_after_a_wrong_picture_costs_nothing(page, children, tries_used):
    name_of(page, "Maya").tap()
    picture(page, wrong_for(children[0])[0]).tap()
    expect(page.get_by_role("alert")).to_contain_text("Not that one")

    for move in (page.reload, page.reload, page.go_back, page.go_forward, page.reload):
        move()
        expect(page.locator(".passwords")).to_be_visible()

    assert tries_used() == 1
    picture(page, children[0].password).tap()
    expect(page.locator("#player")).to_have_text("Maya")


def test_trying_picture_after_picture_is_stopped_until_the_teacher_lets_them_in(page, children, teacher):
    name_of(page, "Maya").tap()
    for each in wrong_for(children[0])[:3]:
        with page.expect_navigation():
            picture(page, each).tap()
    expect(page.get_by_role("alert")).to_contain_text("Let’s wait")
    expect(page.locator(".passwords")).to_have_count(0)

    page.context.set_offline(True)
    page.wait_for_timeout(4500)
    expect(page.get_by_role("alert", include_hidden=True)).to_contain_text("Let’s wait")
    page.context.set_offline(False)
    teacher.presses(f"{teacher.class_page}/let-in")

    picture(page, children[0].password).tap()
    expect(page.locator("#player")).to_have_text("Maya")


@pytest.mark.parametrize("seconds", [0, 0.25])
def test_a_double_tap_on_not_you_or_add_a_friend_signs_nobody_in(page, teacher, children, lag, seconds):
    teacher.submits(
        teacher.class_page, names="\n".join(f"Extra{each}" for each in "abcdefghijklmnopqrstuvwxyz")
    )
    teacher.submits(f"{teacher.class_page}/settings", name="Room 3", way_in="name")
    page.set_viewport_size({"width": 1024, "height": 600})
    page.goto(children[0].link)
    Tablet(page)
    lag(seconds)

    double_tap(page.locator('a[href$="/share"]'))
    expect(page.get_by_role("heading")).to_have_text("Who is playing with you?")
    assert (page.locator(".names li").count(), who_is_in(page)) == (30, [children[0].id])
    page.get_by_role("link", name="Back to the game").tap()
    Tablet(page)
    double_tap(not_you(page))

    is_at_the_names(page)


def at_the_game(page):
    pass


def at_the_map(page):
    page.goto("/me")


def back_at_the_pictures(page):
    page.go_back()
    page.wait_for_selector(".passwords")


PLACES = pytest.mark.parametrize("goes", [at_the_game, at_the_map, back_at_the_pictures])


@PLACES
def test_not_you_signs_out(page, children, goes):
    signs_in(page, children[0])
    goes(page)

    not_you(page).tap()

    is_at_the_names(page)
    page.goto("/")
    is_at_the_names(page)


@PLACES
@pytest.mark.parametrize("then", ["waits", "reopens"])
def test_not_you_with_the_network_down_hides_the_child_and_signs_them_out(page, children, goes, then):
    signs_in(page, children[0])
    goes(page)
    context, address = page.context, page.url
    context.set_offline(True)

    not_you(page).tap()

    assert not page.get_by_text("Maya", exact=True).first.is_visible()
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    assert page.url == address
    expect(page.locator("button:visible, a:visible")).to_have_count(0)
    if then == "reopens":
        page.close()
    context.set_offline(False)
    if then == "reopens":
        page = context.new_page()
        page.goto("/play")
    is_at_the_names(page)


@pytest.mark.parametrize("then", ["waits", "is replaced by a card"])
def test_an_answer_that_the_network_held_up_is_stored_after_not_you(tablet, lesson, teacher, children, then):
    maya = tablet()
    page, context = maya.page, maya.page.context
    maya.rolls(6, 3)
    maya.types(9)
    context.set_offline(True)
    maya.button("enter").tap()
    not_you(page).tap()

    if then == "waits":
        context.set_offline(False)
        is_at_the_names(page)
    else:
        page.close()
        context.set_offline(False)
        page = context.new_page()
        page.goto(children[1].link)
        assert Tablet(page).player == "Ben"

    assert [(row["student"], row["answer"]) for row in teacher.exports("tries")] == [("Maya Madeup", "9")]


def test_a_tap_with_the_network_down_shows_the_picture_and_then_goes_on(page):
    page.context.set_offline(True)
    name_of(page, "Maya").tap()
    expect(page.get_by_text("Reconnecting…")).to_be_visible()

    page.context.set_offline(False)

    expect(page.locator(".passwords")).to_be_visible()


@PLACES
def test_a_page_that_safari_kept_for_back_shows_nothing_until_it_can_load_again(page, children, goes):
    signs_in(page, children[0])
    goes(page)
    page.context.clear_cookies()
    page.context.set_offline(True)

    for event in ("pagehide", "pageshow"):
        page.evaluate("name => dispatchEvent(new PageTransitionEvent(name, { persisted: true }))", event)

    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    expect(page.locator("bdi:visible, button:visible")).to_have_count(0)
    with page.expect_navigation():
        page.context.set_offline(False)


def test_a_link_in_a_drawing_is_followed(teacher, tablet):
    teacher.starts("own-level")
    page = tablet().page
    page.goto("/me")

    page.locator("svg a#here").press("Enter")

    page.wait_for_url("**/play")
