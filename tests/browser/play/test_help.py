"""Help on the play screen: a question in steps, a picture's steps, and the first game's hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.measuring import FAULTS, SIZES, faults_in_both_colors, resize
from tests.support.staged.chances import put_at_level, start_own_level
from tests.support.staged.supports import give

COVERED = """() => {
  const hand = document.querySelector("#guide .icon");
  if (!hand.checkVisibility({ visibilityProperty: true })) return ["there is no hand"];
  const { left, right, top, bottom, width } = hand.getBoundingClientRect();
  // A turned hand has a larger box around it, whose corners are empty.
  const spare = (width - hand.clientWidth) / 2 + 1;
  const range = document.createRange();
  return [...document.querySelectorAll("#box *")].flatMap((each) => [...each.childNodes])
    .filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim() && !node.parentElement.closest(".unseen"))
    .filter((node) => (range.selectNodeContents(node), [...range.getClientRects()].some((text) => text.width
      && text.left < right - spare && text.right > left + spare
      && text.top < bottom - spare && text.bottom > top + spare)))
    .map((node) => node.data);
}"""


def caption(child):
    return child.page.locator("#stepper b")


def is_pointed_at(child, target):
    hand = child.page.locator("#guide").bounding_box()
    # It may have been placed while the button was pressed, and so 3 pixels lower.
    return hand is not None and hand == pytest.approx(target.bounding_box(), abs=4)


def test_after_a_slip_the_whole_stays_in_view_and_its_answer_is_right(teacher, tablet):
    teacher.starts("multiply-then")
    maya = tablet()
    maya.rolls(4, 5, 1)
    maya.acts()
    maya.answers(20)

    expect(maya.page.locator("#context")).to_have_text("Step 1 of 2: (4 × 5) + 1")
    expect(maya.page.locator("#context mark")).to_have_text("4 × 5")
    expect(maya.page.locator("#hint")).to_have_text(
        "One step at a time. First, 4 × 5. Count by fives, 4 times."
    )
    maya.answers(21)
    expect(maya.question).to_have_text("Make 21")
    assert [each["answer"] for each in teacher.exports("tries")] == ["20", "21"]


def test_a_picture_plays_to_its_last_step_and_a_tap_takes_over(teacher, tablet):
    teacher.starts("hard-facts")
    maya = tablet(reduced_motion="no-preference")
    maya.rolls(8, 8)
    maya.presses("help")
    maya.presses("help")

    expect(caption(maya)).to_have_text("32 + 32 = ?")
    maya.page.locator("#figure").tap()
    maya.page.wait_for_timeout(1500)
    expect(caption(maya)).to_have_text("4 × 8 = 32")
    expect(maya.page.locator("#drawing g:not(.ahead) .first")).to_have_count(32)
    expect(maya.page.locator("#drawing .ahead .second")).to_have_count(32)
    maya.presses("help")
    expect(caption(maya)).to_have_text("32 + 32 = 64")


def test_with_reduced_motion_the_keyboard_takes_the_steps_and_sends_nothing(lesson, teacher, tablet):
    maya = tablet()
    maya.rolls(6, 2)
    maya.presses("help")
    maya.presses("help")
    maya.page.keyboard.type("8")
    while not maya.page.evaluate("document.activeElement.id === 'stepper'"):
        maya.page.keyboard.press("Shift+Tab")

    for said in ("Step 1 of 3: 6", "Step 2 of 3: 7", "Step 3 of 3: what number"):
        maya.page.keyboard.press("Enter")
        expect(maya.page.locator("#announcer")).to_have_text(said)
    expect(maya.entry).to_have_text("8")
    assert len(teacher.exports("tries")) == 2


def test_the_hand_points_at_no_button_that_would_store_a_miss(lesson, tablet):
    maya = tablet()
    maya.rolls(6, 5)
    for digit in "11":
        maya.types(digit)
        expect(maya.page.locator("#guide")).to_be_hidden()
    maya.presses("enter")
    for tile in (6, 5):
        maya.chooses(tile)
        expect(maya.page.locator("#guide")).to_be_hidden()
    maya.chooses(6)
    for _ in range(3):
        maya.presses("help")
    maya.chooses(1)

    for tile in (2, 9, 1):
        assert is_pointed_at(maya, maya.page.locator(f'[data-tile="{tile}"]'))
        maya.chooses(tile)
    assert is_pointed_at(maya, maya.button("shut"))
    maya.presses("shut")
    assert maya.open_tiles == [1, 3, 4, 5, 6, 7, 8]


def test_a_first_game_shows_a_move_of_two_tiles_before_it_asks_anything(lesson, teacher, tablet):
    maya = tablet(reduced_motion="no-preference")

    expect(caption(maya)).to_have_text("5 = 2 + 3")
    expect(maya.page.locator("#drawing .appears:not(.ahead) > .second")).to_have_count(2)
    assert teacher.exports("tries") == []
    maya.plays((1, 1), 2)
    expect(maya.page.locator("#help")).to_be_hidden()


def first_game(maya):
    """Yields at each look. It ends with a long score."""
    yield "demonstration"
    maya.rolls(1, 1, 1)
    yield "pick"
    maya.acts()
    yield "keypad"
    for rung in (1, 2, 3):
        maya.presses("help")
        yield f"part {rung}"
    maya.answers(2)
    yield "tiles"
    for rung in (1, 2, 3):
        maya.presses("help")
        yield f"target {rung}"
    maya.chooses(2)
    yield "chosen"
    maya.presses("shut")
    maya.rolls(1, 1, 1)
    maya.acts()
    maya.answers(2)
    maya.presses("help")
    maya.presses("help")
    yield "no move"
    maya.presses("no-move")
    yield "score"
    maya.presses("help")
    maya.presses("help")
    yield "score's picture"


@pytest.mark.sqlite
def test_the_hand_covers_no_text_and_axe_finds_nothing(app, children, teacher, tablet):
    give(app, children[0], "high-contrast", "keypad-left", language="es")
    teacher.starts("multiply-then")
    maya, found = tablet(), []
    for name in first_game(maya):
        if name in ("demonstration", "part 2", "no move"):
            found += [(name, fault) for fault in faults_in_both_colors(maya.page)]
        for width, height in SIZES:
            resize(maya.page, width, height)
            covered = maya.page.evaluate(COVERED)
            # A phone may have no room for it, and then shows only its dashed line.
            if width < 500 and covered == ["there is no hand"]:
                covered = []
            found += [(name, width, height, fault) for fault in (*maya.page.evaluate(FAULTS), *covered)]

    assert found == []


@pytest.mark.parametrize("level", ["dots-4", "sums-5"])
def test_the_youngest_are_led_from_the_second_rung_to_a_move(app, cast, children, teacher, tablet, level):
    put_at_level(app, cast.room, children[0], level)
    start_own_level(app, cast.room)
    maya = tablet(size=(1024, 600))
    maya.plays_until(lambda: maya.panel == "roll")
    expect(maya.page.locator("#help")).to_be_visible(visible=level != "dots-4")
    maya.rolls()
    while maya.panel != "roll":
        while maya.page.locator("#figure").is_hidden():
            maya.presses("help")
        assert maya.page.evaluate(COVERED) == []
        (target,) = (each for each in maya.page.locator("button:visible").all() if is_pointed_at(maya, each))
        maya.taps(target)

    assert all(each["answer"] in ("", each["expected"]) for each in teacher.exports("tries"))
