from dataclasses import replace

import pytest
from playwright.sync_api import expect

from classroom.game.codec import share_code
from classroom.game.presets import PRESETS
from classroom.game.variant import Choice, Variant
from tests.browser.measuring import FAULTS
from tests.browser.screens import Tablet


def test_she_heeds_a_warning_tries_the_game_and_saves_it(laptop):
    laptop.goto("/variants/new")
    expect(laptop.locator("#best-play")).to_have_text("about 1 game in 14")
    laptop.get_by_label("Name").fill("Take away")
    laptop.get_by_text("More options").click()
    laptop.get_by_label("Your own formulas").fill("a - ")
    expect(laptop.locator("#rules-notes")).to_contain_text("is missing here")
    laptop.get_by_label("Your own formulas").fill("a - b")
    laptop.get_by_label("Who chooses?").select_option("any-order")
    expect(laptop.locator("#verdict")).to_contain_text("can never be shut")
    expect(laptop.locator("#verdict")).to_contain_text("20-sided dice, this is shut about 1 game in 21")

    laptop.get_by_role("link", name="Use that").click()
    expect(laptop.locator("#verdict")).to_have_text("This plays well.")
    with laptop.context.expect_page() as opened:
        laptop.get_by_role("link", name="Try it").click()
    Tablet(opened.value).finishes_game()

    laptop.get_by_role("button", name="Save variant").click()
    expect(laptop.get_by_role("region", name="Yours")).to_contain_text(
        "Take away Tiles 1–9 Roll 2 dice with 20 sides"
    )


@pytest.fixture
def trying(laptop, dice):
    def open_variant(variant):
        laptop.goto(f"/try/{share_code(variant)}")
        return Tablet(laptop, dice)

    return open_variant


def test_a_missing_number_is_asked_in_its_place(trying):
    child = trying(PRESETS["bonds-10"].variant)
    child.rolls(3)
    child.types(7)

    expect(child.question).to_have_text("3 + 7 = 10")


def test_what_was_typed_in_one_trial_is_not_in_the_next(trying):
    for key in ("classic", "sums-20"):
        child = trying(PRESETS[key].variant)
        child.rolls(1, 2)
        expect(child.entry).to_have_text("")
        child.types(3)


def test_added_digits_are_shown(trying):
    child = trying(PRESETS["tables-9"].variant)
    child.rolls(7, 8)
    child.answers(56)

    expect(child.page.locator("#context")).to_contain_text("7 × 8 = 56 → 5 + 6")
    expect(child.question).to_have_text("Make 11")


def test_cards_turn_face_down_and_a_line_is_read_off(trying):
    child = trying(replace(PRESETS["cards"].variant, line=True))
    expect(child.page.locator('[data-tile="12"]')).to_have_text("Q12")
    child.plays((1, 1), 2)
    expect(child.page.locator('[data-tile="2"] .face')).to_be_hidden()
    child.plays((1, 1))
    child.answers(13456789101112)

    expect(child.question).to_have_text("Go for 0! Score 13456789101112")


@pytest.mark.parametrize("size", [(1024, 600), (390, 844)], ids=str)
def test_with_many_readings_the_child_builds_one(trying, size):
    variant = Variant.of("a*b±c", "a+b±c", sides=20, choice=Choice.ANY_ORDER)
    child = trying(replace(variant, tiles=(1, 2, 5, 10, 20, 50, 100, 110, 120, 130, 140, 144)))
    child.page.set_viewport_size({"width": size[0], "height": size[1]})
    child.rolls(14, 15, 3)
    for token in ("15", "×", "14", "−", "3"):
        assert child.page.evaluate(FAULTS) == []
        child.taps(child.page.locator(f'[data-token="{token}"]'))
    expect(child.question).to_have_text("(15 × 14) − 3 =")
    child.answers(207)

    expect(child.question).to_have_text("Make 207")
