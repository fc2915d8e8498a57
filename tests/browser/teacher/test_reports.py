import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from classroom.app import Settings
from tests.support.apps import app_for_a_test


@pytest.fixture
def demo(whole_demo):
    return whole_demo()


@pytest.fixture
def app(demo):
    with app_for_a_test(Settings(demo[0]), migrate=False) as app:
        yield app


def pages_printed(page, paper):
    return len(PdfReader(io.BytesIO(page.pdf(format=paper))).pages)


def test_the_demo_class_has_something_to_say_and_it_prints(demo, port, open_page):
    _folder, made = demo
    page = open_page(port, size=(768, 1024))
    page.goto("/classes/1/results")
    page.get_by_label("Email").fill(made["teacher"]["email"])
    page.get_by_label("Password").fill(made["teacher"]["password"])
    page.get_by_role("button", name="Sign in").click()

    expect(page.locator("#advice li:visible")).to_have_count(5)
    page.locator("#advice summary").click()
    for kind in ("tables", "guessing", "pattern", "avoids"):
        expect(page.locator(f"#advice [data-kind={kind}]").first).to_be_visible()
    expect(page.locator(".trend.up").first).to_be_visible()

    page.get_by_text("Filter by dates").click()
    page.get_by_label("Operation").select_option("multiply")
    page.get_by_role("button", name="Show these").click()
    page.locator("a.person").first.click()
    assert "operation=multiply" in page.url

    for path in ("/classes/1/results", "/students/2/results", "/lessons/6/summary", "/classes/1/standards"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 768, path
    for path, count in (
        ("/classes/1/families", 24),
        ("/classes/1/families?student=2", 1),
        ("/students/2/certificate", 1),
    ):
        page.goto(path)
        assert [pages_printed(page, paper) for paper in ("A4", "Letter")] == [count, count], path
