"""A teacher's main pages are at most two and a half screens on a laptop, with a class of 24."""

import pytest

from classroom.app import Settings
from tests.support.apps import app_for_a_test

LAPTOP, TABLET = (1366, 768), (768, 1024)
MOST_PIXELS = 2.5 * LAPTOP[1]
PAGES = {
    "/classes": ".who",
    "/classes/1/results": ".gradebook",
    "/classes/1/skills": ".scores",
    "/classes/1/facts": "#fact",
    "/classes/1/standards": "table",
    "/classes/1/levels": ".path",
    "/variants": "main",
    "/classes/1/lessons/new": "#company",
    "/classes/1/lessons/new?only=1&only=2&variant=table-7": "#company",
    **{f"/students/{number}/results": "#facts" for number in range(1, 25)},
}
"""Each address, and what shows that it has all arrived."""


@pytest.fixture(params=[(), ("--path",)], ids=["plain", "path"])
def demo(request, whole_demo):
    return whole_demo(*request.param)


@pytest.fixture
def app(demo):
    with app_for_a_test(Settings(demo[0]), migrate=False) as app:
        yield app


def too_big(page):
    found = {}
    for path, when_ready in PAGES.items():
        page.set_viewport_size({"width": LAPTOP[0], "height": LAPTOP[1]})
        assert page.goto(path).ok, path
        page.wait_for_selector(when_ready)
        height = page.evaluate("document.fonts.ready.then(() => document.documentElement.scrollHeight)")
        page.set_viewport_size({"width": TABLET[0], "height": TABLET[1]})
        width = page.evaluate("document.documentElement.scrollWidth")
        if height > MOST_PIXELS or width > TABLET[0]:
            found[path] = f"{height} high on a laptop, {width} wide on a tablet"
    return found


def test_no_page_is_longer_than_two_and_a_half_screens_or_wider_than_a_tablet(demo, port, open_page):
    teacher, (room,) = demo[1]["teacher"], demo[1]["classes"]
    assert len(room["students"]) == 24
    page = open_page(port, size=LAPTOP)
    page.goto("/sign-in")
    page.get_by_label("Email").fill(teacher["email"])
    page.get_by_label("Password").fill(teacher["password"])
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url("**/classes")
    in_english = too_big(page)

    page.goto("/account")
    page.locator("select[name=language]").select_option("es")
    page.locator("form:has([name=language]) button").first.click()
    page.wait_for_selector("html[lang=es]")

    assert (in_english, too_big(page)) == ({}, {})
