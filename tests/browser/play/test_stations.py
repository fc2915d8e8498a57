"""A station's turns, the offline picture, long names, and what the teacher sees of a lockout."""

import pytest
from playwright.sync_api import expect

from classroom.store.db import db
from classroom.store.engine import writing
from classroom.store.models import Student
from tests.browser.measuring import faults
from tests.browser.play.test_door import is_at_the_names, name_of, signs_in, wrong_for
from tests.browser.screens import Tablet
from tests.support.people import Visitor

LONG_NAMES = ["Oluwafunmilayo", "Maximiliano", "Anne-Charlotte", "María Guadalupe", "Kamakanaalohamaikalani"]

BROKEN_WORDS = """() => [...document.querySelectorAll("bdi")].flatMap(({ firstChild: text }) =>
    [...(text?.data ?? "").matchAll(/[^ -]+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return new Set([...range.getClientRects()].map((each) => each.top)).size > 1;
    }).map(String))"""


@pytest.fixture
def expected_errors():
    return ["net::ERR_", "404"]


def next_friend(page):
    return page.get_by_role("button", name="Next friend")


def finishes(tablet, dice):
    tablet.dice = dice
    tablet.plays((1, 1), 2)
    tablet.plays((1, 1))
    tablet.shows("over")


def test_a_turn_ends_with_next_friend_and_the_names_by_keyboard_too(teacher, port, open_page, children, dice):
    teacher.starts(tally="none", station="y")
    page = open_page(port)
    page.goto(f"/join/{teacher.room.code}")
    maya = signs_in(page, children[0])
    finishes(maya, dice)
    expect(maya.button("again")).to_have_count(0)
    expect(next_friend(page)).to_have_text("")
    expect(page.locator("#announcer")).to_contain_text("a friend’s turn")
    found = faults(page)

    page.keyboard.press("Enter")

    is_at_the_names(page)
    expect(page.locator(".names li:has(.had-turn) bdi")).to_have_text(["Maya"])
    found += faults(page)
    name_of(page, "Maya").press("Enter")
    page.locator(f'[value="{children[0].password}"]').press("Enter")
    Tablet(page).shows("roll")
    assert found == []


def test_a_child_at_home_on_their_own_card_plays_again(teacher, tablet, children, dice):
    teacher.ends(teacher.starts(tally="none"))
    teacher.sets_homework("classic", station="y")
    maya = tablet()
    finishes(maya, dice)
    expect(maya.button("again")).to_be_visible()
    expect(next_friend(maya.page)).to_have_count(0)

    maya.page.goto(children[1].link)
    finishes(Tablet(maya.page), dice)
    expect(next_friend(maya.page)).to_be_visible()


def test_the_offline_picture_is_large_and_comes_only_after_more_than_a_hiccup(lesson, tablet):
    maya = tablet()
    page, notice = maya.page, maya.page.locator("#offline")
    maya.rolls(6, 6)
    maya.types(12)
    notice.evaluate(
        "it => new MutationObserver(() => { window.wasShown = true }).observe(it, { attributes: true })"
    )
    page.route("**/api/play", lambda route: route.abort(), times=2)
    maya.presses("enter")
    maya.shows("tiles")
    assert not page.evaluate("window.wasShown")

    page.context.set_offline(True)

    expect(notice).to_be_visible()
    assert notice.locator("img").evaluate("it => it.naturalWidth && it.clientHeight / innerHeight") > 0.2
    assert faults(page) == []


@pytest.mark.sqlite
def test_axe_finds_nothing_where_a_child_is_stopped(app, teacher, port, open_page, children):
    page, pictures = open_page(port), f"/join/{teacher.room.code}/{children[0].id}"
    for each in wrong_for(children[0])[:3]:
        Visitor(app).submits(pictures, picture=each)
    found = []
    for path in (pictures, "/join?code=WRONG", "/go/replaced", "/nowhere"):
        page.goto(path)
        found += faults(page)

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")

    expect(page.get_by_role("heading")).to_have_text("Shut the Box")
    assert found == []


def test_no_long_name_breaks_in_mid_word(app, teacher, lesson, port, open_page, laptop, children):
    with app.app_context(), writing():
        for child, name in zip(children, LONG_NAMES, strict=True):
            student = db.session.get_one(Student, child.id)
            student.first = student.label = name
    page, broken = open_page(port), []

    def look():
        for width, height in ((1024, 600), (768, 1024), (600, 960), (360, 640)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_timeout(200)
            broken.extend(page.evaluate(BROKEN_WORDS))
            assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url

    page.goto(f"/join/{teacher.room.code}")
    look()
    page.goto(name_of(page, LONG_NAMES[-1]).get_attribute("href"))
    look()
    page.goto(children[-1].link)
    Tablet(page)
    look()
    page.goto("/me")
    look()
    laptop.goto(f"{teacher.class_page}/cards")

    assert broken + laptop.evaluate(BROKEN_WORDS) == []


def test_the_class_page_shows_a_lockout_as_it_happens(app, teacher, laptop, children):
    laptop.goto(teacher.class_page)
    for child in children[:2]:
        for each in wrong_for(child)[:3]:
            Visitor(app).submits(f"/join/{teacher.room.code}/{child.id}", picture=each)

    laptop.get_by_role("button", name="Let everyone in").click()

    expect(laptop.get_by_text("Everyone can try again now.")).to_be_visible()
    expect(laptop.locator("[data-locked]")).to_have_count(0)
