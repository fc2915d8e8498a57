"""The administrator invites a coach, who reads her way from the school to a child."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from classroom.services.reports import every_class
from tests.browser.measuring import faults
from tests.support.cast import COACH, PASSWORD


def test_a_coach_joins_and_reads(laptop, open_page, port, maya, cast, monkeypatch):
    # The second class then arrives after the page.
    monkeypatch.setattr(every_class, "SECONDS_AT_FIRST", 0)
    maya.finishes_with_43()
    laptop.goto("/account")
    laptop.get_by_role("button", name="Invite a coach").click()
    page = open_page(port, size=(768, 1024))
    page.goto(urlsplit(laptop.locator("#link code").inner_text()).path)
    for name, typed in (("name", "Cora Concocted"), ("email", COACH), ("password", PASSWORD)):
        page.fill(f"[name={name}]", typed)
    page.keyboard.press("Enter")

    expect(page.locator(".lead")).to_have_text("1 of 6 children has played this week.")
    expect(page.get_by_role("row", name="Room 9")).to_contain_text("No play yet")
    assert page.locator(".card.table").evaluate("table => table.scrollWidth <= table.clientWidth")
    assert faults(page) == []

    page.get_by_role("link", name="1 of 5").click()
    expect(page.locator(".tabs a")).to_have_text(["Levels", "Results", "Checks", "Lessons"])
    expect(page.locator("body")).not_to_contain_text(cast.room.code)
    page.locator(".gradebook").get_by_role("link", name="Maya Madeup").click()
    expect(page.locator(".lead")).to_contain_text("Maya worked out 2 of 2")
    expect(page.locator("main .button:visible")).to_have_text([re.compile("Print")])

    laptop.goto("/classes/1")
    laptop.get_by_role("link", name="Cora Concocted, a coach").click()
    expect(laptop.locator("#readers")).to_be_in_viewport()


def test_the_administrator_hands_a_class_over(laptop):
    laptop.goto("/teachers/2/make-coach")
    found = faults(laptop)
    laptop.goto("/account")
    laptop.get_by_role("link", name="Hand a class to another teacher").click()
    laptop.wait_for_url("**/school/classes")
    found += faults(laptop)
    laptop.get_by_role("row", name="Room 9").get_by_role("link", name="Hand over…").click()
    laptop.get_by_label("New teacher").select_option(label="Test Teacher (maple@example.com)")
    found += faults(laptop)
    laptop.get_by_role("button", name="Hand it over").click()

    expect(laptop.get_by_role("status")).to_have_text("Test Teacher now has Room 9.")
    laptop.get_by_role("link", name="Classes", exact=True).click()
    expect(laptop.locator(".taught h2")).to_have_text(["Room 3", "Room 9"])
    assert found == []
