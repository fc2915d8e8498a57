"""The people of the term. They go only by what is on their screens, and count their clicks."""

import io

import pytest
from pypdf import PdfReader

from tests.browser.screens import Tablet, sign_in_by_request
from tests.browser.term.history import ROOM
from tests.browser.term.looking import looking
from tests.support.cards import card_of


def on(*moments):
    """Runs a test at each of those moments of the history."""
    return pytest.mark.parametrize("moment", moments)


class School:
    def __init__(self, app, port, open_page, part):
        self.app, self.port, self.open_page, self._look = app, port, open_page, looking(part)
        self.laptop = open_page(port, size=(1366, 768), accept_downloads=True, reduced_motion="reduce")
        self.laptop.on("dialog", lambda dialog: dialog.accept())
        self.clicks = 0

    def tablet(self):
        return self.open_page(self.port, reduced_motion="reduce")

    def look(self, name, page=None):
        self._look(name, page or self.laptop)

    def clicks_on(self, name, within=None):
        page = within or self.laptop
        either = page.get_by_role("link", name=name, exact=True).or_(
            page.get_by_role("button", name=name, exact=True)
        )
        either.or_(page.locator("summary", has_text=name)).first.click()
        self.laptop.wait_for_load_state()
        self.clicks += 1

    def follows(self, *names):
        for name in names:
            self.clicks_on(name)

    def opens_tab(self, name, within=None):
        with self.laptop.context.expect_page() as opened:
            self.clicks_on(name, within)
        return opened.value

    def comes_in(self):
        sign_in_by_request(self.laptop, self.app, ROOM)
        self.goes_home()
        return self.laptop

    def goes_home(self):
        self.laptop.goto("/classes")
        self.clicks = 0

    def prints(self):
        """The words on each sheet."""
        sheets = PdfReader(io.BytesIO(self.laptop.pdf(format="Letter"))).pages
        return [" ".join(each.extract_text().split()) for each in sheets]

    def card_of(self, name):
        return card_of(self.app, name)

    def joins(self, code):
        page = self.tablet()
        page.goto("/")
        page.get_by_label("Class code").fill(code.lower())
        self.look("class-code", page)
        page.get_by_role("button", name="Go").tap()
        page.wait_for_url("**/join/*")
        return page

    def signs_in(self, page, name):
        """From the list of names."""
        page.get_by_role("link", name=name).tap()
        page.locator(f'[value="{self.card_of(name).password}"]').tap()
        return Tablet(page)

    def scans(self, name, page=None):
        page = page or self.tablet()
        page.goto(self.card_of(name).link)
        return Tablet(page)


def play_until(is_done, tablets):
    for _ in range(2000):
        if is_done():
            return
        active = [each for each in tablets if each.panel not in ("waiting", "over")]
        for each in active:
            each.acts()
        tablets[0].page.wait_for_timeout(0 if active else 100)
    raise AssertionError("Play came to a stop")
