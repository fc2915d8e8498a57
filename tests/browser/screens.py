"""Plays by tapping what a child would tap."""

from collections import defaultdict

from playwright.sync_api import expect

from tests.browser import tapping
from tests.support.bot import moves_for, value_of
from tests.support.people import TeacherAtDesk

HOST = "classroom.test"
HOLD_THE_DICE = """{
  const hold = () => Object.assign(document.documentElement.style, { cssText: "--beat: 9999999ms; --rescue: 0ms" });
  document.documentElement ? hold() : addEventListener("DOMContentLoaded", hold);
}"""


def sign_in_by_request(page, app, room):
    """It saves the browser a page."""
    name = app.config["SESSION_COOKIE_NAME"]
    cookie = TeacherAtDesk(app, room).is_signed_in().client.get_cookie(name)
    attributes = {"url": f"http://{HOST}", "httpOnly": True, "sameSite": "Lax"}
    page.context.add_cookies([{"name": name, "value": cookie.value, **attributes}])


class Tablet:
    def __init__(self, page, dice=None, *, is_paced=False):
        """Unless `is_paced`, the dice wait for `rolls`, which can load them, and a second chance opens at once."""
        self.page, self.dice, self.is_paced = page, dice, is_paced
        self.last_tap = (0, 0)
        self.tries = defaultdict(list)
        self.settles()
        if not is_paced:
            page.add_init_script(HOLD_THE_DICE)
            page.evaluate(HOLD_THE_DICE)

    @property
    def panel(self):
        return self.page.get_attribute("body", "data-panel")

    @property
    def question(self):
        return self.page.locator("#question")

    @property
    def entry(self):
        return self.page.locator(".entry")

    @property
    def open_tiles(self):
        return self.tiles_matching(".tile:not(.shut)")

    @property
    def player(self):
        return self.page.text_content("#player")

    def tiles_matching(self, selector):
        return self.page.eval_on_selector_all(selector, "all => all.map(tile => +tile.dataset.tile)")

    def has(self, mark):
        return self.page.get_attribute("body", mark) is not None

    def settles(self):
        tapping.settle(self.page)

    def shows(self, panel):
        expect(self.page.locator("body")).to_have_attribute("data-panel", panel)

    def button(self, name):
        return self.page.locator(f'[data-do="{name}"]:visible')

    def taps(self, target):
        self.last_tap = tapping.tap(target, self.last_tap)
        self.settles()

    def presses(self, name):
        self.taps(self.button(name))

    def rolls(self, *dice):
        if dice:
            self.dice.load(*dice)
        self.presses("roll")

    def types(self, digits):
        for digit in str(digits):
            self.taps(self.page.locator(f'[data-digit="{digit}"]'))

    def answers(self, value):
        """On the keypad, or for the youngest with a card or a tile."""
        way = self.page.get_attribute("body", "data-answer")
        if way != "keys":
            # For a moment, a question that came by itself takes no one-tap answer.
            self.page.wait_for_timeout(350 * self.is_paced)
            return self.taps(self.page.locator(f'[data-{way}="{value}"]'))
        self.types(value)
        return self.presses("enter")

    def chooses(self, *tiles):
        for tile in tiles:
            self.taps(self.page.locator(f'[data-tile="{tile}"]'))

    def shuts(self, *tiles):
        self.chooses(*tiles)
        if not self.has("data-one-tap"):
            self.presses("shut")

    def plays(self, dice, *tiles):
        self.rolls(*dice)
        self.answers(sum(dice))
        return self.shuts(*tiles) if tiles else self.presses("no-move")

    def works_out(self):
        asked, equals, whole = self.question.text_content().partition("=")
        if not equals:
            return self.page.locator("#dice circle").count()
        if not whole.strip():
            return value_of(asked.strip())
        known, sign = asked.split() if asked.strip()[0].isdigit() else reversed(asked.split())
        return value_of(f"{whole.strip()} {'−' if sign == '+' else '÷'} {known}")

    def plays_until(self, is_there):
        for _ in range(400):
            if is_there():
                return
            self.presses("again") if self.panel == "over" else self.acts()
        raise AssertionError("It never came")

    def acts(self):
        """Does the next thing right, going only by what is on the screen."""
        match self.panel:
            case "roll" if self.is_paced and self.has("data-rolling"):
                self.page.wait_for_selector("body:not([data-rolling]):not([aria-busy])")
            case "tiles" if self.is_paced and self.has("data-already-shut"):
                self.page.wait_for_selector("body:not([data-already-shut]):not([aria-busy])")
            case "rescue":
                self.page.wait_for_selector('body:not([data-panel="rescue"])')
            case "roll":
                self.rolls()
            case "pass":
                expect(self.question).to_have_text(f"Pass to {self.player}")
                self.presses("ready")
            case "strategy":
                self.presses("next")
                # The screen takes nothing for as long as a double tap lasts.
                self.page.wait_for_timeout(400)
            case "pick":
                self.taps(self.page.locator("[data-reading]:enabled").first)
            case "keypad":
                value = self.works_out()
                self.tries[self.player].append(str(value))
                if self.page.get_attribute("body", "data-answer") == "tile":
                    self.tries[self.player] += [str(value)] * (value in self.open_tiles)
                self.answers(value)
            case "tiles":
                moves = moves_for(
                    int(self.page.text_content(".target")), self.tiles_matching(".tile:enabled")
                )
                if self.has("data-one-tap"):
                    moves = [move for move in moves if len(move) == 1]
                self.tries[self.player].append(" ".join(map(str, moves[0])) if moves else "no-move")
                self.shuts(*moves[0]) if moves else self.presses("no-move")

    def finishes_game(self):
        for _ in range(200):
            if self.panel == "over":
                break
            self.acts()
        self.shows("over")
        return sum(self.open_tiles)

    def is_joined_by(self, child):
        self.page.locator('a[href$="/share"]').tap()
        self.page.get_by_role("link", name=child.name.split()[0]).tap()
        self.page.locator(f'[value="{child.password}"]').tap()
        self.shows("pass")
