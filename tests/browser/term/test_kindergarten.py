"""A kindergarten teacher runs a station on three tablets, and a fourth grader comes to be a child's partner."""

import pytest
from playwright.sync_api import expect

from classroom.services.school import classes
from tests.browser.screens import Tablet
from tests.browser.term.looking import looking
from tests.support.people import words
from tests.support.staged.chances import put_at_level

pytestmark = pytest.mark.usefixtures("morning")


@pytest.fixture
def kindergarten(app, teacher):
    with app.app_context():
        classes.set_grades(classes.with_id(teacher.room.id), 0, 0)


def taps_name(page, name, dice):
    page.get_by_role("button", name=name).tap()
    return Tablet(page, dice)


def test_a_station_on_three_tablets(
    app, teacher, kindergarten, laptop, port, open_page, children, dice, clock
):
    look = looking("station")
    for child in children[:2]:
        put_at_level(app, teacher.room, child, "dots-4")
    laptop.goto(f"{teacher.class_page}/settings")
    laptop.locator("[name=way_in][value=name]").check()
    laptop.locator("[name=practice][value=on]").check()
    laptop.get_by_label("Station").check()
    look("settings", laptop)
    laptop.get_by_role("button", name="Save").click()
    pages = [open_page(port, size) for size in ((1024, 768), (768, 1024), (1024, 600))]
    for page in pages:
        page.goto(f"/join/{teacher.room.code}")
    look("names", pages[0])
    maya, ben, cleo = (
        taps_name(page, name, dice) for page, name in zip(pages, ("Maya", "Ben", "Cleo"), strict=True)
    )
    for each in (maya, ben, cleo):
        look("first-screen", each.page)
        each.plays_until(lambda each=each: each.panel == "keypad")
        look("first-question", each.page)
    ben.acts()

    maya.finishes_game()
    look("next-friend", maya.page)
    maya.page.get_by_role("button", name="Next friend").tap()
    expect(maya.page.locator(".names li:has(.had-turn) bdi")).to_have_text(["Maya"])
    look("names-with-a-tick", maya.page)
    assert taps_name(maya.page, "Dev", dice).player == "Dev"

    laptop.goto(teacher.class_page)
    laptop.get_by_role("link", name="See who is practicing").click()
    asked = sum(row["skill"] == "calculate" for row in teacher.exports("tries"))
    expect(laptop.locator("#summary")).to_contain_text("3 of 5 are practicing now.")
    expect(laptop.locator("#summary")).to_contain_text(f"{asked} of {asked} calculations")
    look("live-view", laptop)
    laptop.goto(f"/students/{children[0].id}/results")
    look("her-results", laptop)
    assert teacher.accuracy(children[1], "make") == (0, 0), "The screen shut the tile that he had matched"

    for page in pages:
        page.goto("about:blank")
    clock(24 * 3600)
    pages[0].goto("/")
    expect(pages[0].locator(".names li")).to_have_count(5)
    expect(pages[0].locator(".had-turn")).to_have_count(0)


def test_a_fourth_grader_visits_for_a_match(app, teacher, other_teacher, kindergarten, cast, laptop, tablet):
    look, olive = looking("partners"), cast.children["Olive"]
    put_at_level(app, cast.room, cast.children["Maya"], "sums-5")
    put_at_level(app, cast.other_room, olive, "tables-mixed")
    other_teacher.presses(f"{other_teacher.class_page}/co-teachers", email=cast.room.email)
    laptop.goto(f"/students/{olive.id}")
    look("her-page", laptop)
    laptop.get_by_role("button", name="Move", exact=True).click()
    look("moved", laptop)
    laptop.goto(f"{teacher.class_page}/lessons/new?only={olive.id}&only={cast.children['Maya'].id}")
    laptop.locator("[name=company][value=partners]").check()
    laptop.locator("[name=format][value=together]").check()
    look("lesson-form", laptop)
    laptop.get_by_role("button", name="Start the lesson").click()

    young, old = (tablet(name) for name in ("Maya", "Olive"))
    assert young.open_tiles == old.open_tiles == [1, 2, 3, 4, 5]
    asked = {}
    for playing, watching in ((young, old), (old, young))[:: 1 if young.panel == "roll" else -1]:
        playing.shows("roll")
        playing.plays_until(lambda playing=playing: playing.panel == "keypad")
        asked[playing.player] = playing.page.get_attribute("body", "data-answer")
        look("own-question", playing.page)
        target = playing.works_out()
        playing.acts()
        expect(watching.page.locator(".stage")).to_contain_text(f"Making {target}")
        expect(watching.page.locator(".stage")).not_to_contain_text("=", use_inner_text=True)
        look("partner-watches", watching.page)
        playing.plays_until(lambda playing=playing: playing.panel == "waiting")
    assert asked == {"Maya": "card", "Olive": "keys"}
    look("live-view", laptop)

    old.page.goto("about:blank")
    laptop.goto(other_teacher.class_page)
    look("her-own-class", laptop)
    laptop.get_by_role("button", name="Move back").click()
    look("moved-back", laptop)
    (row,) = other_teacher.exports("students")
    assert row["level"] == "tables-mixed"
    assert "moved" not in words(other_teacher.opens("/classes").main)
    laptop.goto(f"{teacher.class_page}/results")
    look("kindergarten-results", laptop)
