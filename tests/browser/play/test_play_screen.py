import pytest
from playwright.sync_api import expect

from tests.browser.screens import Tablet
from tests.support.people import SHUTTING_ROLLS

pytestmark = pytest.mark.usefixtures("lesson")


def test_a_reload_in_any_phase_loses_nothing(tablet):
    maya = tablet()
    steps = [
        lambda: maya.rolls(1, 1),
        lambda: maya.answers(3),
        lambda: maya.types(2),
        lambda: maya.presses("enter"),
        lambda: maya.chooses(2),
        lambda: maya.presses("shut"),
        lambda: maya.plays((1, 1)),
        lambda: maya.answers(43),
    ]
    for step in steps:
        step()
        # After a reload the dice wait for a tap.
        before = maya.page.locator("#box").aria_snapshot().replace("Rolling…", "Roll")
        maya.page.reload()
        maya.settles()
        assert maya.page.locator("#box").aria_snapshot() == before
    maya.shows("over")


def test_the_ladder_ends_in_the_answer_which_the_child_enters(tablet):
    maya = tablet()
    maya.rolls(6, 3)
    maya.answers(8)
    expect(maya.page.locator("#hint")).to_have_text(
        "So close! Check your counting. Start at 6 and count on 3."
    )
    maya.presses("help")
    expect(maya.page.locator("#drawing .first")).to_have_count(6)
    maya.presses("help")
    expect(maya.page.locator("#hint")).to_contain_text("It’s 9")
    maya.answers(9)
    maya.chooses(4, 5)
    expect(maya.question).to_have_text("Make 9")
    maya.presses("shut")
    expect(maya.question).to_have_text("9 = 4 + 5")


def test_a_shut_box_is_celebrated(tablet):
    maya = tablet(reduced_motion="no-preference")
    for dice, tiles in SHUTTING_ROLLS:
        maya.plays(dice, *tiles)

    expect(maya.question).to_have_text("You shut the box!")
    assert maya.page.locator("#confetti > *").count() > 10


def test_the_keypad_and_a_keyboard_work_together(tablet, teacher):
    maya = tablet()
    maya.rolls(6, 6)
    maya.types(1)
    maya.page.keyboard.press("2")
    maya.page.keyboard.press("Enter")
    maya.shows("tiles")

    assert [row["answer"] for row in teacher.exports("tries")] == ["12"]


def test_delete_takes_back_one_digit_in_every_phase_with_a_keypad(tablet):
    maya = tablet()
    maya.plays((1, 1), 2)
    maya.rolls(1, 1)
    for _phase in ("answer", "tally"):
        maya.types(13)
        maya.presses("erase")
        maya.types(2)
        expect(maya.entry).to_have_text("12")
        maya.presses("erase")
        maya.presses("erase")
        maya.answers(2)
        if maya.panel == "tiles":
            maya.presses("no-move")


def test_a_double_tap_types_twice_but_sends_once_and_never_zooms(tablet, teacher):
    maya = tablet(is_mobile=True, reduced_motion="no-preference")
    maya.rolls(6, 3)
    maya.page.locator('[data-digit="1"]').dblclick()
    expect(maya.entry).to_have_text("11")
    maya.button("help").dblclick(delay=40)
    maya.settles()

    assert len(teacher.exports("tries")) == 1
    assert maya.page.eval_on_selector_all(
        "body *", "all => all.every(e => getComputedStyle(e).touchAction === 'manipulation')"
    )
    assert "scal" not in maya.page.get_attribute("[name=viewport]", "content").replace("initial-scale", "")
    expect(maya.page.locator("input:visible, textarea, [contenteditable]")).to_have_count(0)


def test_an_answer_is_stored_although_the_child_leaves_at_once(tablet, teacher):
    maya = tablet()
    maya.rolls(6, 3)
    maya.types(9)
    held = []
    maya.page.route("**/api/play", lambda route: held.append(route), times=1)
    maya.button("enter").tap()
    maya.page.get_by_role("button", name="Not you?").tap()
    held[0].continue_()
    maya.page.wait_for_url("**/join/*")

    assert [row["answer"] for row in teacher.exports("tries")] == ["9"]


def test_nothing_of_the_last_child_shows_to_the_next(tablet, cast, dice):
    maya = tablet()
    maya.rolls(6, 3)
    maya.types(1)
    page = maya.page
    page.get_by_role("button", name="Not you?").tap()
    page.get_by_role("link", name="Ben").tap()
    page.get_by_role("button", name=cast.children["Ben"].password).tap()
    page.wait_for_url("**/play")
    for _ in range(3):
        page.go_back()
    ben = Tablet(page, dice)
    ben.rolls(2, 2)

    expect(page.locator("#player")).to_have_text("Ben")
    expect(ben.entry).to_have_text("")


def test_an_answer_in_a_tab_whose_child_has_gone_is_credited_to_nobody(
    tablet, cast, teacher, expected_errors
):
    expected_errors += ["403", "409"]
    maya = tablet()
    maya.rolls(6, 3)
    maya.types(9)
    maya.page.route("**/api/play?*", lambda route: route.fulfill(status=204))
    maya.page.context.new_page().goto(cast.children["Ben"].link)
    maya.button("enter").tap()

    expect(maya.page.locator("#player")).to_have_text("Ben")
    assert teacher.exports("tries") == []


def test_thinking_time_ignores_the_tablets_clock(tablet, teacher):
    maya = tablet()
    maya.rolls(6, 3)
    maya.page.evaluate("() => { const then = Date.now() - 365 * 864e5; Date.now = () => then; }")
    maya.answers(9)

    assert 0 < int(teacher.exports("tries")[0]["ms"]) < 60_000
