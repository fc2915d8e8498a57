"""A coach looks across the classes. The year ends, and next year's classes begin."""

import pytest
from playwright.sync_api import expect

from classroom.services.school import classes
from classroom.store.db import now
from tests.browser.screens import Tablet
from tests.browser.term.looking import looking
from tests.support.cast import COACH, PASSWORD
from tests.support.checks import gives, takes
from tests.support.levels import DAY, plays_knowing

SUMMER = 77 * DAY


@pytest.fixture
def last_week_of_school(app, teacher, other_teacher, pupil, children, clock):
    """On its Monday Maya and Ben have found their levels, Cleo has taken a check, and homework is open."""
    clock((7 - now().weekday()) * DAY + 9 * 3600 - now().timestamp() % DAY)
    with app.app_context():
        classes.set_grades(classes.with_id(teacher.room.id), 2, 2)
    gives(teacher, "sums-20", children[2:3], every=1)
    takes(pupil("Cleo"), right=12)
    lesson = teacher.starts("own-level")
    for name, up_to in (("Maya", "times-4"), ("Ben", "near-doubles")):
        plays_knowing(pupil(name), up_to, 30)
    teacher.ends(lesson)
    teacher.sets_homework("own-level", days=3)


def signs_in(page, email):
    page.goto("/sign-in")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Sign out").wait_for()
    return page


def levels_in(teacher):
    """Of the two who have been placed."""
    return {
        row["first"]: row["level"] for row in teacher.exports("students") if row["first"] in ("Maya", "Ben")
    }


def test_a_coach_looks_across_the_classes(
    last_week_of_school, teacher, coach, children, port, open_page, clock
):
    look, page = looking("coach"), signs_in(open_page(port, (1366, 768)), COACH)
    expect(page.locator(".lead")).to_have_text("2 of 6 children have played this week.")
    expect(page.get_by_role("row", name="Room 3")).to_contain_text("3 not placed")
    look("every-class", page)
    page.get_by_role("link", name="2 of 5").click()
    look("who-played", page)
    for tab in ("Levels", "Checks", "Lessons"):
        page.locator(".tabs").get_by_role("link", name=tab).click()
        look(tab.lower(), page)
    page.goto(f"/students/{children[1].id}/results")
    right, questions = teacher.accuracy(children[1])
    expect(page.locator("main")).to_contain_text(f"{right} of {questions}")
    look("one-child", page)

    clock(7 * DAY)
    page.set_viewport_size({"width": 768, "height": 1024})
    page.goto("/")
    expect(page.locator(".lead")).to_have_text("Nobody has played yet this week.")
    look("a-week-later", page)
    page.get_by_role("link", name="Last week").click()
    expect(page.locator(".lead")).to_have_text("2 of 6 children played last week.")


def test_the_year_ends_and_the_next_begins(last_week_of_school, teacher, coach, cast, port, open_page, clock):
    look, levels = looking("next-year"), levels_in(teacher)
    laptop, tablet = (
        signs_in(open_page(port, (1366, 768)), cast.room.email),
        open_page(port),
    )
    tablet.goto(f"/join/{cast.room.code}")
    laptop.goto(f"{teacher.class_page}/settings")
    asked = []
    laptop.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    laptop.get_by_role("button", name="Archive").click()
    expect(laptop.get_by_role("status").first).to_contain_text("Archived “Room 3”")
    assert asked == ["Any open lesson or homework ends, and every tablet is signed out."]
    look("summer", laptop)

    clock(SUMMER)
    signs_in(laptop, cast.room.email)
    look("back-to-school", laptop)
    laptop.get_by_role("link", name="Start next year’s class").click()
    laptop.get_by_label("name").fill("Room 4")
    laptop.locator("[name=children][value=same]").check()
    look("form", laptop)
    laptop.get_by_role("button", name="Make the class").click()
    expect(laptop.get_by_role("status").first).to_contain_text("Print its cards")
    look("new-class", laptop)
    teacher.signs_in().class_page = "/classes/3"
    assert levels_in(teacher) == levels
    for tab in ("Levels", "Results", "Checks", "For families"):
        laptop.locator(".tabs").get_by_role("link", name=tab).click()
        look(tab.split()[-1].lower(), laptop)
    laptop.goto("/")
    look("home", laptop)

    tablet.reload()
    look("last-years-bookmark", tablet)
    tablet.goto(cast.children["Maya"].link)
    maya = Tablet(tablet)
    maya.plays_until(lambda: maya.panel == "tiles")
    look("last-years-card", tablet)
    laptop.goto("/students/1/results")
    look("her-page", laptop)
    laptop.goto("/classes/1/results")
    look("last-years-results", laptop)

    laptop.get_by_role("button", name="Sign out").click()
    signs_in(laptop, COACH)
    expect(laptop.locator(".lead")).to_have_text("1 of 6 children has played this week.")
    expect(laptop.locator("tbody th a")).to_have_text(["Room 4", "Room 9"])
    look("coach", laptop)
