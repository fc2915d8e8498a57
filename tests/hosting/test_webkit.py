"""WebKit is the engine of every browser on an iPad."""

import os
import subprocess
import time
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from tests.hosting.programs import eventually, program
from tests.support.bot import moves_for, value_of
from tests.support.servers import in_a_thread, serving

# Selenium's own WebKitGTK class makes that call.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

_WATCH_FOR_ERRORS = """
window.errors = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
  addEventListener(kind, (event) => errors.push(String(event.message ?? event.reason ?? event.violatedDirective)));
"""

_IS_STILL = """
return document.readyState === "complete" && !document.getAnimations().some(
  (each) => each.playState === "running" && each.effect.getComputedTiming().endTime < 2000);
"""

_IS_UNDER_THE_FINGER = """
const box = arguments[0].getBoundingClientRect();
return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
"""


@pytest.fixture
def display():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture
def webkit(display, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    options = WebKitGTKOptions()
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    options.binary_location = str(browser or pytest.fail("WebKit's MiniBrowser is not installed."))
    options.add_argument("--automation")
    settings = os.environ | {"DISPLAY": display, "HOME": str(tmp_path), "NO_AT_BRIDGE": "1"}
    with WebKitGTK(options, WebKitGTKService(program("WebKitWebDriver"), env=settings)) as driver:
        driver.set_window_size(1024, 808)
        yield driver


class Screen:
    """Plays with the pointer, going only by what is shown."""

    def __init__(self, driver):
        self.driver, self.answers = driver, []

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.all(selector)[0].get_property("textContent")

    def tiles(self, selector):
        return [int(tile.get_dom_attribute("data-tile")) for tile in self.all(selector)]

    def panel(self):
        return eventually(lambda: self.all("body[data-panel]:not([aria-busy], [data-rolling])"))[
            0
        ].get_dom_attribute("data-panel")

    def is_still(self):
        return self.driver.execute_script(_IS_STILL)

    def taps(self, selector):
        target = eventually(lambda: [each for each in self.all(selector) if each.is_displayed()])[0]
        eventually(lambda: self.is_still() and self.driver.execute_script(_IS_UNDER_THE_FINGER, target))
        target.click()

    def sends(self, selector):
        self.taps(selector)
        # The screen takes a tap that comes sooner for the second half of a double tap.
        time.sleep(0.45)

    def types(self, number):
        self.answers.append(str(number))
        for digit in str(number):
            self.taps(f'[data-digit="{digit}"]')
        self.sends('[data-do="enter"]')

    def acts(self, panel):
        match panel:
            case "roll":
                self.sends('[data-do="roll"]')
            case "keypad":
                self.types(value_of(self.text("#question").split("=")[0].strip()))
            case "tiles":
                moves = moves_for(int(self.text(".target")), self.tiles(".tile:enabled"))
                self.answers.append(" ".join(map(str, moves[0])) if moves else "no-move")
                for tile in moves[0] if moves else ():
                    self.taps(f'[data-tile="{tile}"]')
                self.sends('[data-do="shut"]' if moves else '[data-do="no-move"]')


def test_a_child_signs_in_and_plays_a_whole_game(webkit, data, teacher, lesson, cast, tmp_path):
    screen, maya = Screen(webkit), cast.children["Maya"]
    with serving("--data", data) as server:
        webkit.get(f"{server.url}/join/{cast.room.code}")
        webkit.save_screenshot(tmp_path / "names.png")
        screen.taps(f'.names a[href*="/{maya.id}"]')
        screen.taps(f'[value="{maya.password}"]')
        screen.panel()
        webkit.execute_script(_WATCH_FOR_ERRORS)
        for _ in range(60):
            panel = screen.panel()
            eventually(screen.is_still)
            webkit.save_screenshot(tmp_path / f"{panel}.png")
            if panel == "over":
                break
            screen.acts(panel)

        assert webkit.execute_script("return errors") == []
    (game,) = teacher.exports("games")
    assert int(game["score"]) == sum(screen.tiles(".tile:not(.shut)"))
    assert [(row["answer"], row["right"]) for row in teacher.exports("tries")] == [
        (answer, "1") for answer in screen.answers
    ]


def test_a_find_comes_out_of_its_box_and_the_map_shows_the_waiting_one(webkit, data, teacher, maya, tmp_path):
    maya.shuts_the_box()
    teacher.presses(f"/students/{maya.id}/level", range=":", level="times-5")
    screen = Screen(webkit)
    with serving("--data", data) as server:
        webkit.get(server.url + maya.child.link)
        eventually(lambda: screen.all("#celebration"))
        webkit.execute_script(_WATCH_FOR_ERRORS)
        eventually(lambda: screen.all("#celebration h2")[0].value_of_css_property("opacity") == "1")
        eventually(screen.is_still)
        webkit.save_screenshot(tmp_path / "card.png")
        assert screen.text("#celebration h2") == "Rattlesnake"
        assert webkit.execute_script("return errors") == []
        screen.taps("#celebration .to-map")
        (here,) = eventually(lambda: screen.all("#here .waits"))
        eventually(screen.is_still)
        webkit.save_screenshot(tmp_path / "map.png")
        eventually(lambda: webkit.execute_script(_IS_UNDER_THE_FINGER, here))
        # The driver will not go to an element of a drawing, only to a point.
        box = webkit.execute_script("return arguments[0].getBoundingClientRect().toJSON()", here)
        actions = ActionBuilder(webkit)
        actions.pointer_action.move_to_location(
            box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        ).click()
        actions.perform()
        assert screen.panel() == "over"


def test_the_map_opens_at_the_waiting_box_when_its_styles_come_late(webkit, app, teacher, maya):
    def with_late_styles(environ, start_response):
        if environ["PATH_INFO"].endswith(".css"):
            time.sleep(1)
        return app(environ, start_response)

    teacher.presses(f"/students/{maya.id}/level", range=":", level="times-5")
    screen = Screen(webkit)
    with in_a_thread(with_late_styles) as port:
        webkit.get(f"http://127.0.0.1:{port}{maya.child.link}")
        screen.panel()

        webkit.get(f"http://127.0.0.1:{port}/me")
        eventually(screen.is_still)

        assert webkit.execute_script(_IS_UNDER_THE_FINGER, *screen.all("#here .waits"))


def test_the_youngest_pick_a_card_and_count_a_tile_and_the_dice_roll_by_themselves(
    webkit, data, teacher, pupil, tmp_path
):
    teacher.starts("sums-5")
    maya, screen = pupil("Maya"), Screen(webkit)
    maya.rolls(2, 1)
    with serving("--data", data) as server:
        webkit.get(server.url + maya.child.link)
        screen.panel()
        webkit.execute_script(_WATCH_FOR_ERRORS)
        webkit.save_screenshot(tmp_path / "cards.png")
        screen.sends('[data-card="3"]')
        for selector in ('[data-tile="1"]', '[data-tile="2"]'):
            screen.taps(selector)
        ActionChains(webkit).move_to_element(screen.all(".laid")[1]).click().perform()
        webkit.save_screenshot(tmp_path / "chosen.png")
        assert screen.text("#dice .count") == "1"
        screen.sends('[data-do="shut"]')
        eventually(lambda: screen.panel() == "keypad")

        assert screen.tiles(".tile:not(.shut)") == [3, 4]
        assert webkit.execute_script("return errors") == []


def test_not_you_holds_while_the_server_is_away(webkit, data, lesson, cast):
    screen = Screen(webkit)
    with serving("--data", data) as server:
        webkit.get(server.url + cast.children["Maya"].link)
        screen.panel()
        eventually(screen.is_still)

    screen.taps("#leave button")

    assert not screen.all("#player")[0].is_displayed()
    eventually(screen.all("#offline")[0].is_displayed)
    assert webkit.execute_script("return document.querySelector('#offline img').naturalWidth")
    webkit.get("about:blank")
    with serving("--data", data, port=server.port):
        webkit.get(f"{server.url}/play")
        assert len(screen.all(".names li")) == 5
