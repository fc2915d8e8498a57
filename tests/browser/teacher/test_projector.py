"""The class's picture and a frozen roll, on the screens that classrooms have."""

from playwright.sync_api import expect

from classroom.learning.class_goal import STEPS_A_PICTURE
from tests.browser.measuring import faults
from tests.support.staged.class_goal import has_earned
from tests.support.staged.same_dice import chooses, starts_with

SCREENS = [(1920, 1080), (1366, 768), (1024, 768)]
OUT_OF_PLACE = """() => {
  const nav = document.querySelector("nav").getBoundingClientRect();
  return [...document.querySelectorAll("section > *, .goal > *")].filter((each) => {
    const box = each.getBoundingClientRect();
    const isOff = box.top < 0 || box.left < 0 || box.right > innerWidth;
    return isOff || box.bottom > nav.top || nav.bottom > innerHeight;
  }).map((each) => each.outerHTML.slice(0, 60));
}"""


def check(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(OUT_OF_PLACE) == [], (page.url, width)
    assert faults(page) == []


def test_a_piece_arrives_and_a_finished_picture_is_celebrated_without_a_reload(
    laptop, teacher, lesson, maya, clock
):
    end = 18 * STEPS_A_PICTURE
    maya.rolls(1, 1)
    has_earned(teacher, end - 5)
    laptop.goto(f"{lesson}/projector")
    check(laptop)
    expect(laptop.locator(".piece")).to_have_count(38)

    has_earned(teacher, end - 4, shown=end - 5)
    expect(laptop.locator(".piece.new")).to_have_count(1)
    assert laptop.locator(".piece use").last.evaluate("each => each.getBBox().width") > 0

    has_earned(teacher, end, shown=end - 4)
    expect(laptop.get_by_role("heading")).to_have_text("We finished our picture!")
    check(laptop)
    clock(200)
    expect(laptop.locator(".shelf img")).to_have_count(18)
    expect(laptop.locator(".piece")).to_have_count(0)


def test_a_roll_is_frozen_and_revealed_by_keyboard(laptop, teacher, children, pupil):
    lesson = starts_with(teacher, (12,), children)
    moves = [(4, 8), (5, 7), (1, 2, 9), (1, 2, 3, 6), (3, 4, 5)]
    for child, move in zip(children, moves, strict=True):
        chooses(pupil(child.name.split()[0]), *move)
    laptop.goto(f"{lesson}/projector")

    for name in ("Talk about game 1", "Roll 1", "Show what we chose", "Reveal the odds"):
        with laptop.expect_navigation():
            laptop.get_by_role("link", name=name).press("Enter")
        check(laptop)
    while not laptop.locator(".best").count():
        laptop.reload()

    check(laptop)
    expect(laptop.locator("tbody tr")).to_have_count(6)
