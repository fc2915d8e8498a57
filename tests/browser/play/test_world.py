"""The map, the regions' looks, and the cards at a game's end."""

from random import Random

import pytest
from playwright.sync_api import expect

from classroom.learning.world.regions import REGIONS
from tests.browser.measuring import FAULTS, SIZES, ZOOMED, faults
from tests.browser.play.test_door import is_at_the_names, signs_in
from tests.browser.play.test_supports import EARS, VOICES
from tests.browser.screens import Tablet
from tests.support.bot import Bot
from tests.support.levels import DAY, starts_own_levels
from tests.support.people import SHUTTING_ROLLS
from tests.support.staged.supports import give
from tests.support.world import news, sees, shuts_boxes, works

pytestmark = pytest.mark.usefixtures("morning")

CARD_FAULTS = """() => [...document.querySelectorAll(".keepsake, .keepsake :is(p, h2, a, button, b, .vista > *)")]
  .filter((each) => {
    const [box, card] = [each, each.closest(".keepsake")].map((one) => one.getBoundingClientRect());
    return box.left < card.left || box.right > card.right || box.top < 0 || box.bottom > innerHeight;
  })
  .map((each) => each.outerHTML.slice(0, 60))"""

TAPS_AT_ONCE = """() => new MutationObserver(() => document.querySelector("[data-on]")?.click())
  .observe(document.body, { childList: true })"""

COLORS = """() => {
  const style = getComputedStyle(document.body);
  return Object.fromEntries(["felt", "felt-light", "felt-dark", "wood", "die-face", "pip", "cream", "gold"]
    .map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
}"""


@pytest.fixture
def celebrates():
    return True


def card_on(child):
    card = child.page.get_by_role("dialog")
    expect(card).to_be_visible()
    # It takes nothing for as long as a double tap lasts.
    child.page.wait_for_timeout(750)
    return card


def contrast(*colors):
    def light(color):
        parts = (int(color[at : at + 2], 16) / 255 for at in (1, 3, 5))
        linear = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts)
        return 0.05 + sum(
            each * weight for each, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True)
        )

    return max(map(light, colors)) / min(map(light, colors))


def test_a_shut_box_opens_on_a_find_that_survives_a_double_tap_and_a_reload(lesson, tablet):
    maya, asked = tablet(reduced_motion="no-preference"), []
    maya.page.on("request", lambda sent: asked.append(sent.url))
    maya.page.evaluate(TAPS_AT_ONCE)
    for dice, tiles in SHUTTING_ROLLS:
        assert not [each for each in asked if "/world" in each]
        maya.plays(dice, *tiles)
    expect(card_on(maya)).to_contain_text("Look what was inside!")
    maya.page.reload()
    name = card_on(maya).locator("h2").text_content()

    with maya.page.expect_response("**/seen"):
        maya.page.locator("[data-on]").dblclick()

    expect(maya.page.get_by_role("dialog")).to_have_count(0)
    assert maya.panel == "over"
    maya.page.reload()
    expect(maya.page.locator("#opened")).to_have_attribute("aria-label", name)
    assert maya.page.evaluate(FAULTS) == []
    maya.page.locator(".to-map").tap()
    maya.page.get_by_role("link", name="My finds").tap()
    expect(maya.page.locator(".case").first).to_contain_text(name)


@pytest.mark.parametrize("supports", [(), ("high-contrast",)])
@pytest.mark.sqlite
def test_every_card_and_page_fits_passes_axe_and_works_by_keyboard(
    app, teacher, lesson, pupil, tablet, clock, children, supports
):
    for _ in range(8):
        clock(DAY)
        shuts_boxes(earlier := pupil("Maya"), 1)
    for _ in range(2):
        works(earlier, clock, 100)
    give(app, children[0], *supports, language="es" if supports else None)
    maya, found = tablet(), []
    # Spanish is the longer, so only it is seen at every size. English is here for the usual colors.
    page, sizes = maya.page, [*ZOOMED, *SIZES] if supports else SIZES[:1]

    for kind in ("level", "heap", "look", "day"):
        expect(card_on(maya)).to_have_attribute("data-kind", kind)
        found += faults(page)
        for width, height in sizes[::-1]:
            page.set_viewport_size({"width": width, "height": height})
            found += [f"{kind}, {width}: {each}" for each in page.evaluate(CARD_FAULTS)]
        page.keyboard.press("Tab")
        expect(page.locator("#celebration .to-map")).to_be_focused()
        page.keyboard.press("Tab")
        if kind == "day":
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    page.wait_for_url("**/me?*")
    assert news(pupil("Maya"))["cards"] == []

    for path in ("/me/finds", "/me/boxes", "/me/stars", "/me"):
        page.goto(path)
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate("document.documentElement.scrollWidth") == width, path
            if path == "/me":
                page.goto(path)
                expect(page.locator("#here")).to_be_in_viewport(ratio=0.99)
        found += faults(page)
    assert found == []
    page.locator(".mine .go").focus()
    page.keyboard.press("Tab")
    expect(page.locator("#here")).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_url("**/play")


@pytest.mark.parametrize(
    ("level", "said"), [("sums-5", ["You opened a box on your map! Pea family"]), ("doubles", [])]
)
def test_a_card_is_spoken_to_the_youngest(teacher, pupil, children, port, open_page, level, said):
    starts_own_levels(teacher)
    teacher.presses(f"/students/{children[0].id}/level", range=":", level=level)
    Bot(pupil("Maya"), Random(1), slips=0).plays_games(1)
    page = open_page(port)
    page.add_init_script(EARS.replace("VOICES", VOICES))
    page.goto(children[0].link)

    while page.get_attribute("#celebration", "data-kind") != "level":
        page.wait_for_timeout(750)
        page.keyboard.press("Escape")

    assert [text for _voice, text in page.evaluate("said") if "map" in text] == said


def test_a_card_gives_way_to_a_pause_and_comes_back(teacher, lesson, maya, tablet):
    maya.shuts_the_box()
    child = tablet()
    card = card_on(child)

    teacher.presses(f"{lesson}/pause")
    expect(card).to_have_count(0)
    teacher.presses(f"{lesson}/resume")
    expect(card).to_be_visible()


def test_cards_give_way_to_a_match_that_is_waiting_and_the_rest_are_kept(maya, pupil, table, tablet):
    shuts_boxes(maya, 2)
    maya, ben = table("round")
    for each in (maya, ben):
        each.shuts_the_box()
    card = card_on(tablet())

    ben.looks()
    ben.does("again")

    expect(card).to_have_count(0)
    assert len(news(pupil("Maya"))["cards"]) == 1


def test_nothing_is_lost_while_the_network_is_down(maya, pupil, tablet, expected_errors):
    expected_errors.append("ERR_FAILED")
    for dice, tiles in SHUTTING_ROLLS[:-1]:
        maya.plays(dice, *tiles)
    child = tablet()
    for lost in ("**/api/world", "**/parts.svg", "**/api/world/seen"):
        child.page.route(lost, lambda route: route.abort(), times=1)
    dice, tiles = SHUTTING_ROLLS[-1]
    child.plays(dice, *tiles)

    card_on(child).get_by_role("button").tap()
    child.page.wait_for_timeout(400)
    child.presses("again")
    child.plays((1, 1), 2)
    child.plays((1, 1))
    with child.page.expect_response("**/seen"):
        child.answers(43)

    assert sees(pupil("Maya")) == []


def test_each_child_on_a_shared_tablet_is_shown_their_own(app, maya, ben, table, tablet, children):
    for each in (maya, ben):
        each.shuts_the_box()
    give(app, children[1], language="es")
    for each in table("round"):
        each.looks()
        each.finishes_with_43()
    shared = tablet()
    shared.page.goto("/share")
    shared.page.get_by_role("link", name="Ben").tap()
    shared.page.locator(f'[value="{children[1].password}"]').tap()

    for name, button in (("Maya", "Go on"), ("Ben", "Seguir")):
        card = card_on(shared)
        expect(card.locator(".whose")).to_have_text(name)
        card.get_by_role("button", name=button).tap()
    expect(shared.page.get_by_role("dialog")).to_have_count(0)


def test_each_region_has_its_own_look_with_enough_contrast(app, teacher, tablet, children):
    starts_own_levels(teacher)
    page, seen = tablet().page, set()
    for region, level in REGIONS.items():
        teacher.presses(f"/students/{children[0].id}/level", range=":", level=level)
        page.reload()
        expect(page.locator("body")).to_have_attribute("data-region", region)
        color = page.evaluate(COLORS)
        seen |= {color[each] for each in ("felt", "wood", "die-face")}
        assert min(contrast(color["cream"], color[each]) for each in ("felt", "felt-light")) >= 4.5, region
        assert contrast(color["gold"], color["felt-light"]) >= 3, region
        assert contrast(color["gold"], color["felt-dark"]) >= 4.5, region
        assert contrast(color["pip"], color["die-face"]) >= 7, region
    assert len(seen) == 3 * len(REGIONS)

    for button, has_region in (("Meadow", False), ("Like my map", True)):
        page.goto("/me/boxes")
        page.get_by_role("button", name=button).tap()
        page.wait_for_selector("body[data-panel]")
        assert (page.get_attribute("body", "data-region") is not None) is has_region
    give(app, children[0], "high-contrast")
    expect(page.locator("body[data-region]")).to_have_count(0)


def test_at_a_station_with_rolling_dice_a_quick_next_friend_is_shown_the_find_first(
    teacher, port, open_page, children, dice
):
    teacher.starts(station="y")
    page = open_page(port)
    page.goto(f"/join/{teacher.room.code}")
    signs_in(page, children[0])
    page.reload()
    maya = Tablet(page, is_paced=True)
    page.evaluate("document.documentElement.style.removeProperty('--beat')")
    for thrown, _tiles in SHUTTING_ROLLS:
        dice.load(*thrown)
    maya.presses("roll")
    for thrown, tiles in SHUTTING_ROLLS:
        maya.shows("keypad")
        maya.answers(sum(thrown))
        maya.shuts(*tiles)

    page.locator("#next-friend").dispatch_event("click")
    card_on(maya).get_by_role("button").tap()
    page.wait_for_timeout(500)
    page.locator("#next-friend").tap()

    is_at_the_names(page)


def test_no_card_is_spoken_after_not_you(app, maya, children, port, open_page, expected_errors):
    expected_errors.append("net::ERR_")
    give(app, children[0], "read-aloud")
    maya.shuts_the_box()
    page = open_page(port)
    page.add_init_script(EARS.replace("VOICES", VOICES))
    with page.expect_response("**/api/world"):
        page.goto(children[0].link)
    page.wait_for_timeout(500)
    page.context.set_offline(True)

    page.locator("#leave button").dispatch_event("click")
    page.wait_for_timeout(5000)

    expect(page.locator("#celebration")).to_have_count(0)


def test_the_youngest_opener_is_told_that_a_tile_is_already_open(teacher, table, children, tablet):
    for child in children[:2]:
        teacher.presses(f"/students/{child.id}/level", range=":", level="dots-4")
    closer, _opener = table("duel", variant="own-level")
    for move in ({"action": "move", "tiles": [1]}, {"action": "no-move"}):
        closer.rolls(1)
        closer.answers(1)
        closer.does(**move)
    ben = tablet("Ben")

    ben.rolls(3)
    ben.answers(3)

    expect(ben.question).to_contain_text("is already open")
