"""Dice that roll by themselves, a second chance's opening, and the last words of a game."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.pace import measure
from classroom.game.codec import share_code
from classroom.game.presets import PRESETS
from tests.browser.measuring import FAULTS, faults
from tests.browser.play.test_bad_network import sets_hidden, stop_clock
from tests.browser.play.test_supports import EARS, VOICES
from tests.browser.screens import Tablet
from tests.support.people import SHUTTING_ROLLS
from tests.support.staged.chances import put_at_level, start_own_level, start_with_chances
from tests.support.staged.supports import give

pytestmark = pytest.mark.sqlite

LONG = 10_000


@pytest.fixture
def paced(port, open_page, cast, dice):
    """A tablet whose clock stands still until the test lets time pass."""

    def sign_in(name="Maya"):
        page = open_page(port, reduced_motion="reduce")
        page.add_init_script(EARS.replace("VOICES", VOICES))
        page.clock.install()
        page.goto(cast.children[name].link)
        child = Tablet(page, dice, is_paced=True)
        stop_clock(page)
        return child

    return sign_in


@pytest.fixture
def maya(lesson, paced, dice):
    """She has just made her first move, and 2 and 2 come next."""
    maya = paced()
    maya.plays((6, 3), 9)
    dice.load(2, 2)
    return maya


def after(child, ms):
    child.page.clock.run_for(ms)
    child.settles()
    return child.panel


def polls_until(child, panel):
    for _ in range(100):
        if after(child, 100) == panel:
            return
        child.page.evaluate("dispatchEvent(new Event('online'))")
        child.page.wait_for_timeout(100)
    pytest.fail(f"No {panel}")


def test_only_the_first_roll_of_a_game_waits_for_a_tap(lesson, paced, dice):
    maya = paced()
    assert after(maya, LONG) == "roll"
    maya.plays((1, 1), 2)
    dice.load(1, 1)

    assert after(maya, 1200) == "roll"
    expect(maya.question).to_have_text("2 is shut")
    assert after(maya, 800) == "keypad"

    maya.answers(2)
    maya.presses("no-move")
    maya.answers(43)
    maya.presses("again")
    assert after(maya, LONG) == "roll"


@pytest.mark.parametrize("by", ["felt", "key"])
def test_a_tap_on_the_felt_or_enter_hurries_the_dice(maya, by):
    maya.taps(maya.question) if by == "felt" else maya.page.keyboard.press("Enter")

    expect(maya.question).to_have_text("2 + 2 =")


def test_a_tap_as_the_dice_go_rolls_them_once(maya):
    step = int(maya.page.get_attribute("body", "data-step"))
    while not maya.page.locator('#dice[data-showing="tumbling"]').count():
        assert after(maya, 100) == "roll"
    maya.rolls()

    assert after(maya, LONG) == "keypad"
    expect(maya.page.locator("body")).to_have_attribute("data-step", str(step + 1))


def test_the_dice_wait_for_the_voice_but_not_for_ever(maya):
    maya.page.evaluate("speechSynthesis.speaking = true")

    assert [after(maya, 6000), after(maya, 6000)] == ["roll", "keypad"]


def test_the_dice_wait_for_a_dialog_to_close(maya):
    maya.page.evaluate(
        "document.body.append(Object.assign(document.createElement('p'), { role: 'dialog', id: 'over' }))"
    )
    assert after(maya, LONG) == "roll"
    maya.page.evaluate("document.getElementById('over').hidden = true")

    assert after(maya, 2000) == "keypad"


@pytest.mark.parametrize("break_in_play", ["reload", "sleep", "pause"])
def test_after_a_break_the_dice_wait_for_a_tap(maya, teacher, lesson, break_in_play):
    if break_in_play == "reload":
        maya.page.reload()
    elif break_in_play == "sleep":
        sets_hidden(maya.page, True)
        sets_hidden(maya.page, False)
    else:
        for change, panel in (("pause", "waiting"), ("resume", "roll")):
            teacher.presses(f"{lesson}/{change}")
            polls_until(maya, panel)

    assert after(maya, LONG) == "roll"
    expect(maya.button("roll")).to_have_text("Roll")


def test_thinking_is_timed_from_the_question_and_only_while_it_can_be_seen(maya, teacher):
    assert after(maya, 1800) == "keypad"
    after(maya, 2000)
    sets_hidden(maya.page, True)
    after(maya, 20_000)
    sets_hidden(maya.page, False)
    after(maya, 1000)
    maya.answers(4)

    assert int(teacher.exports("tries")[-1]["ms"]) == pytest.approx(3000, abs=200)


def test_a_question_that_came_to_an_empty_chair_has_no_thinking_time(maya, teacher):
    assert after(maya, 1800) == "keypad"
    maya.page.clock.fast_forward(120_000)
    maya.answers(4)

    assert [row["ms"] == "" for row in teacher.exports("tries")] == [False, False, True]


@pytest.mark.parametrize(("waited", "panel"), [(5000, "keypad"), (60_000, "roll")])
def test_a_turn_rolls_by_itself_unless_the_tablet_was_left_alone(
    teacher, children, paced, pupil, waited, panel
):
    teacher.groups("together", children[:2])
    maya, ben = paced(), pupil("Ben")
    maya.plays((6, 3), 9)
    maya.page.clock.fast_forward(waited)
    ben.looks()
    ben.plays((6, 2), 8)
    polls_until(maya, "roll")

    assert after(maya, LONG) == panel


def test_a_shared_tablet_rolls_only_in_the_right_hands(teacher, children, paced):
    teacher.groups("together", children[:2])
    shared = paced()
    # A page that a tap has opened takes no other for a moment.
    shared.page.clock.resume()
    shared.is_joined_by(children[1])
    stop_clock(shared.page)
    for dice in ((6, 3), (6, 2)):
        shared.presses("ready")
        shared.plays(dice, sum(dice))
    assert after(shared, LONG) == "pass"
    shared.presses("ready")
    shared.page.get_by_role("button", name="Not you?").tap()
    assert after(shared, LONG) == "leave"
    shared.presses("stay")

    assert after(shared, 3000) == "keypad"


def test_a_second_chance_opens_and_ends_with_no_tap(app, cast, children, teacher, paced):
    give(app, children[0], "sounds")
    start_with_chances(app, cast.room, 1)
    maya = paced()
    maya.plays((1, 1), 2)
    maya.rolls(1, 1)
    maya.answers(2)
    notes = maya.page.evaluate("notes")
    maya.presses("no-move")

    expect(maya.question).to_have_text("Second chance!")
    expect(maya.page.locator(".lucky")).to_be_visible()
    assert maya.page.evaluate("notes") - notes == 6
    assert maya.page.evaluate(FAULTS) == []
    assert [after(maya, 2000), after(maya, 500)] == ["rescue", "keypad"]
    for _ in range(3):
        maya.acts()
    expect(maya.page.locator("#context")).to_have_text("You earned another roll!")
    assert after(maya, 3000) == "keypad"
    assert int(teacher.exports("tries")[4]["ms"]) < 500


def test_axe_finds_nothing_in_a_rescue_and_enter_hurries_it(app, cast, tablet):
    start_with_chances(app, cast.room, 1)
    maya = tablet(reduced_motion="reduce")
    maya.page.evaluate("document.documentElement.style.setProperty('--rescue', '9999999ms')")
    maya.plays((1, 1), 2)
    found = faults(maya.page)
    maya.plays((1, 1))
    maya.shows("rescue")

    assert found + faults(maya.page) == []
    maya.page.keyboard.press("Enter")
    maya.shows("keypad")


@pytest.mark.parametrize(
    ("is_line", "moves", "context", "line"),
    [
        (False, [((1, 1), (2,))], "Good game!", "43 left. Go for 0!"),
        (True, [((1, 1), (2,))], "Good game!", "Go for 0! Score 13456789"),
        (
            False,
            [((6, 3), (9,)), ((6, 2), (8,)), ((6, 1), (7,)), ((6, 5), (5, 6)), ((3, 3), (1, 2, 3))],
            "So close!",
            "4 left. Go for 0!",
        ),
        (False, SHUTTING_ROLLS, "Score 0", "You shut the box!"),
    ],
    ids=["far", "line", "near", "shut"],
)
def test_a_games_end_says_how_near_they_came(laptop, dice, is_line, moves, context, line):
    laptop.goto(f"/try/{share_code(replace(PRESETS['classic'].variant, line=is_line))}")
    child = Tablet(laptop, dice)
    for roll, tiles in moves:
        child.plays(roll, *tiles)
    if child.panel == "roll":
        child.plays((1, 1))
    if child.panel == "keypad":
        child.answers(13456789 if is_line else 43)

    expect(child.page.locator("#context")).to_have_text(context)
    expect(child.question).to_have_text(line)


def test_a_game_at_a_childs_level_holds_ten_calculations_at_four_and_a_half_taps(app, cast, children, tablet):
    put_at_level(app, cast.room, children[0], "making-ten")
    start_own_level(app, cast.room)
    pace = measure(tablet(is_paced=True, reduced_motion="reduce").page, 3)

    assert pace.calculations >= 10 * pace.games
    assert 3 < pace.taps / pace.calculations <= 4.5
