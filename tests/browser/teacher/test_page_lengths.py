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
}
"""Each address, and what shows that it has all arrived."""
CHILDREN = {f"/students/{number}/results": "#facts" for number in range(1, 25)}


@pytest.fixture(params=[(), ("--path",)], ids=["plain", "path"])
def demo(request, whole_demo):
    return whole_demo(*request.param)


@pytest.fixture
def app(demo):
    with app_for_a_test(Settings(demo[0]), migrate=False) as app:
        yield app


def heights_and_widths(page, pages):
    found = {}
    for path, when_ready in pages.items():
        page.set_viewport_size({"width": LAPTOP[0], "height": LAPTOP[1]})
        assert page.goto(path).ok, path
        page.wait_for_selector(when_ready)
        height = page.evaluate("document.fonts.ready.then(() => document.documentElement.scrollHeight)")
        page.set_viewport_size({"width": TABLET[0], "height": TABLET[1]})
        width = page.evaluate("document.documentElement.scrollWidth")
        found[path] = height, width
    return found


def too_big(sizes):
    return {path: size for path, size in sizes.items() if size[0] > MOST_PIXELS or size[1] > TABLET[0]}


def speaks(page, language):
    page.goto("/account")
    page.locator("select[name=language]").select_option(language)
    page.locator("form:has([name=language]) button").first.click()
    page.wait_for_selector(f"html[lang={language}]")


def test_no_page_is_longer_than_two_and_a_half_screens_or_wider_than_a_tablet(demo, port, open_page):
    teacher, (room,) = demo[1]["teacher"], demo[1]["classes"]
    assert len(room["students"]) == 24
    page = open_page(port, size=LAPTOP)
    page.goto("/sign-in")
    page.get_by_label("Email").fill(teacher["email"])
    page.get_by_label("Password").fill(teacher["password"])
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url("**/classes")

    speaks(page, "es")
    in_spanish = heights_and_widths(page, PAGES | CHILDREN)
    # English is the shorter, so it is enough to see the three longest of the children's pages again.
    longest = sorted(CHILDREN, key=in_spanish.get)[-3:]
    speaks(page, "en")
    in_english = heights_and_widths(page, PAGES | {path: CHILDREN[path] for path in longest})

    assert (too_big(in_english), too_big(in_spanish)) == ({}, {})
