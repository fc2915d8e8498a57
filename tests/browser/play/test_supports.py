"""What a teacher turns on for one child, the first game's hand, and a tablet that two children share."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import Tablet
from tests.support.staged.supports import give

# Headless Chromium has no voices. These stand in for a tablet's, and keep what was said and played.
EARS = """
  window.said = [];
  window.notes = 0;
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  const voices = VOICES.map(([voiceURI, lang, localService]) => ({ voiceURI, lang, localService, default: false }));
  const speak = ({ text, voice }) => said.push([voice.voiceURI, text]);
  Object.defineProperty(window, "speechSynthesis", { value: { getVoices: () => voices, cancel() {}, speak } });
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at); };
"""
VOICES = '[["far", "en-US", false], ["near", "en-GB", true], ["cerca", "es_MX", true]]'


@pytest.fixture
def maya_with(app, lesson, children, port, open_page, dice):
    def sign_in(*supports, language=None, voices=VOICES, **options):
        give(app, children[0], *supports, language=language)
        page = open_page(port, **options)
        page.add_init_script(EARS.replace("VOICES", voices))
        page.goto(children[0].link)
        return Tablet(page, dice)

    return sign_in


def said(child):
    return [tuple(each) for each in child.page.evaluate("said") if each[1]]


def test_a_tablet_is_silent_until_the_teacher_turns_sound_on(app, maya_with, children):
    maya = maya_with()
    maya.plays((6, 3), 9)
    assert maya.page.evaluate("[said, notes]") == [[], 0]

    give(app, children[0], "sounds")
    maya.rolls(2, 2)
    maya.answers(5)
    assert maya.page.evaluate("notes") == 0
    maya.answers(4)
    assert maya.page.evaluate("[said, notes]") == [[], 2]


def test_questions_are_read_in_a_local_voice_and_can_be_heard_again(maya_with):
    maya = maya_with("read-aloud")
    maya.rolls(6, 3)
    maya.page.get_by_role("button", name="Hear it again").tap()

    assert ["near", ""] in maya.page.evaluate("said"), "iOS needs something spoken during a tap"
    assert said(maya)[-2:] == [
        ("near", "You rolled 6, 3. Work it out. 6 plus 3 equals what number."),
        ("near", "Work it out. 6 plus 3 equals what number."),
    ]


def test_the_voice_is_one_of_the_childs_language(maya_with):
    maya = maya_with("read-aloud", language="es")
    maya.rolls(6, 3)

    assert {voice for voice, _text in said(maya)} == {"cerca"}


def test_with_no_local_voice_nothing_is_said_and_the_game_goes_on(maya_with):
    maya = maya_with("read-aloud", "counting-pips", voices='[["far", "en-US", false]]')
    maya.plays((6, 3), 9)

    assert maya.page.evaluate("said") == []
    expect(maya.page.get_by_role("button", name="This tablet has no voice")).to_be_disabled()


def test_pips_count_on_from_one_die_to_the_next_and_each_only_once(maya_with, teacher):
    maya = maya_with("counting-pips")
    maya.rolls(2, 1)
    two, one = maya.page.get_by_role("button", name="Count the pips").all()
    for _ in range(3):
        two.tap()
    maya.types(3)
    one.press("Enter")

    assert [text for _voice, text in said(maya)] == ["1", "2", "3"]
    expect(maya.page.locator("#dice .count")).to_have_text(["1", "2", "3"])
    assert teacher.exports("tries") == []


def test_numerals_dots_and_pictures_are_drawn(maya_with):
    maya = maya_with("numerals", "tile-dots", "pictures")
    maya.rolls(6, 3)

    expect(maya.page.locator(".die")).to_have_text(["6", "3"])
    expect(maya.page.locator('[data-tile="7"] circle')).to_have_count(7)
    expect(maya.page.locator("#drawing .first:visible")).to_have_count(6)
    expect(maya.page.locator(".glow")).to_have_count(0)


@pytest.mark.parametrize("size", [(1024, 768), (768, 1024)], ids=str)
def test_the_keypad_goes_to_the_left(maya_with, size):
    maya = maya_with("keypad-left", size=size)
    maya.rolls(6, 3)

    assert maya.button("enter").bounding_box()["x"] < size[0] / 3


def test_the_hand_leads_through_the_first_game_and_then_goes(lesson, tablet):
    maya = tablet()
    hand = maya.page.locator("#guide")

    def points_at(selector):
        target = maya.page.locator(f"{selector}:visible")
        assert hand.bounding_box() == pytest.approx(target.bounding_box(), abs=1)
        return target

    points_at('[data-do="roll"]')
    maya.rolls(1, 1)
    points_at(".keypad")
    maya.answers(5)
    maya.answers(5)
    for selector in ('[data-do="help"]', '[data-digit="2"]', '[data-do="enter"]'):
        maya.taps(points_at(selector))
    points_at("#rack")
    maya.chooses(2)
    maya.taps(points_at('[data-do="shut"]'))
    maya.rolls(1, 1)
    maya.answers(2)
    points_at("#rack")
    maya.shuts(1)
    maya.shuts(3)
    for selector in ('[data-do="help"]', '[data-do="no-move"]'):
        maya.taps(points_at(selector))
    maya.answers(43)
    maya.presses("again")

    expect(hand).to_be_hidden()


def test_words_and_supports_change_with_the_turn_without_a_reload(app, teacher, tablet, children):
    give(app, children[1], "high-contrast", language="es")
    teacher.groups("together", children[:2])
    shared = tablet()
    shared.is_joined_by(children[1])
    shared.page.evaluate("window.isSamePage = true")
    seen = {}
    for dice in ((6, 3), (6, 2)):
        shared.presses("ready")
        seen[shared.player] = (
            shared.page.get_attribute("html", "lang"),
            shared.page.get_attribute("body", "data-supports"),
            shared.button("roll").inner_text() == "Roll",
            shared.page.get_attribute("#rack", "aria-label") == "Tiles",
        )
        shared.plays(dice, sum(dice))

    assert seen == {"Maya": ("en", "", True, True), "Ben": ("es", "high-contrast", False, False)}
    assert shared.page.evaluate("window.isSamePage")


def test_a_new_language_reaches_a_child_in_the_middle_of_an_answer(app, lesson, tablet, children):
    maya = tablet()
    maya.rolls(6, 6)
    maya.types(1)
    give(app, children[0], language="es")

    expect(maya.page.locator("html")).to_have_attribute("lang", "es")
    expect(maya.entry).to_have_text("1")
    expect(maya.button("help")).to_have_text("Ayuda")


def test_on_a_shared_tablet_not_you_asks_who_is_leaving(teacher, tablet, children):
    teacher.groups("together", children[:2])
    shared = tablet()
    shared.is_joined_by(children[1])
    next_up = shared.player
    (other,) = {"Maya", "Ben"} - {next_up}
    shared.page.get_by_role("button", name="Not you?").tap()
    shared.presses("stay")
    expect(shared.question).to_have_text(f"Pass to {next_up}")

    shared.page.get_by_role("button", name="Not you?").tap()
    with shared.page.expect_navigation():
        shared.taps(shared.page.get_by_role("button", name=f"{other} is leaving"))
    shared.settles()

    assert shared.page.evaluate("fetch('/api/play').then(reply => reply.json())")["sharing"] == []
    assert shared.player == next_up
