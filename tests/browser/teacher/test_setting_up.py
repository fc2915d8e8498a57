"""The Variants page and the lesson form, as a teacher uses them."""

import io
from string import ascii_lowercase

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from classroom.game.presets import GRADES, PRESETS
from classroom.game.variant import table_tiles
from classroom.store.db import db
from classroom.store.engine import writing
from classroom.store.models import Teacher
from tests.browser.measuring import faults
from tests.browser.screens import Tablet
from tests.browser.teacher.test_page_lengths import MOST_PIXELS
from tests.support.people import words
from tests.web.forms.test_lesson_choices import members

NEW_LESSON = "/classes/1/lessons/new"


def started(page):
    page.get_by_role("button", name="Start the lesson").click()
    page.wait_for_url("**/lessons/1")
    return page.get_by_role("heading", level=1).inner_text()


def opens_for_mixed_tables(laptop, button):
    laptop.goto("/variants")
    tables = laptop.get_by_role("form", name="Times tables")
    tables.get_by_label("Mixed times table boxes").check()
    with laptop.context.expect_page() as opened:
        tables.get_by_role("button", name=button).click()
    return opened.value


def test_the_format_follows_from_whom_they_play_with_by_keyboard(laptop):
    laptop.goto(f"{NEW_LESSON}?variant=classic")
    formats = laptop.locator("[name=format]:visible")
    expect(laptop.locator("#lesson fieldset").first).to_contain_text("With partners")
    expect(formats).to_have_count(0)

    laptop.locator("[name=company]:checked").focus()
    laptop.keyboard.press("ArrowRight")
    expect(formats).to_have_count(4)
    laptop.keyboard.press("Tab")
    laptop.keyboard.press("ArrowLeft")
    expect(laptop.locator("[name=format]:checked")).to_have_value("together")
    assert faults(laptop) == []

    laptop.keyboard.press("Shift+Tab")
    laptop.keyboard.press("ArrowRight")
    expect(formats).to_have_count(0)
    assert started(laptop) == "The classic · Same dice"


def test_without_scripts_every_format_can_be_chosen(laptop, open_page, port):
    page = open_page(port, java_script_enabled=False, storage_state=laptop.context.storage_state())
    page.goto(f"{NEW_LESSON}?variant=classic")

    expect(page.locator("[name=format]:visible")).to_have_count(6)
    page.locator("[name=format][value=duel]").check()
    assert started(page) == "The classic · Duel"


def test_a_suggested_lesson_is_in_view_and_starts_in_one_click(app, laptop):
    laptop.goto(f"{NEW_LESSON}?only=1&only=3&variant=table-7&practice_dice=1")

    for each in (laptop.locator("[name=variant][value=table-7]:checked"), laptop.locator(".launch button")):
        expect(each).to_be_in_viewport(ratio=1)
    expect(laptop.locator(".roll label:has(:checked)")).to_have_text(["Cleo Contrived", "Maya Madeup"])
    assert started(laptop) == "The 7 times table box · Solo"
    assert set(members(app)) == {1, 3}


def test_she_can_untick_everyone_and_tick_a_few(app, laptop):
    laptop.goto(NEW_LESSON)
    laptop.locator("#each-student summary").click()
    laptop.get_by_role("button", name="Untick everyone").click()
    laptop.get_by_role("checkbox", name="Ben").check()

    started(laptop)

    assert set(members(app)) == {2}


def test_a_picker_describes_and_uses_what_the_keyboard_picks(laptop):
    laptop.goto("/variants")
    division = laptop.get_by_role("form", name="Division")
    division.get_by_label("Dividing by 2").focus()
    laptop.keyboard.press("ArrowRight")

    expect(division.locator(".rules:visible")).to_contain_text("÷ 3")
    laptop.keyboard.press("Tab")
    laptop.keyboard.press("Enter")
    assert started(laptop) == "Dividing by 3 · Solo"


def test_trying_mixed_tables_gives_another_table_for_each_game(laptop):
    trial = Tablet(opens_for_mixed_tables(laptop, "Try it"))
    trial.shows("roll")
    first = tuple(trial.open_tiles)

    trial.finishes_game()
    trial.presses("again")
    trial.shows("roll")

    second = tuple(trial.open_tiles)
    assert first != second
    assert {first, second} <= {table_tiles(number) for number in range(3, 10)}


def test_mixed_tables_print_one_to_a_page(laptop):
    sheets = opens_for_mixed_tables(laptop, "On paper")
    sheets.wait_for_selector(".sheet")

    for paper in ("A4", "Letter"):
        pages = PdfReader(io.BytesIO(sheets.pdf(format=paper))).pages
        assert len(pages) == 7
        assert all(f"The {n} times table" in page.extract_text() for n, page in enumerate(pages, 3))


@pytest.mark.parametrize("language", ["en", "es"])
def test_both_stay_short_for_a_teacher_with_many_variants_and_groups_by_hand(app, laptop, teacher, language):
    teacher.submits(
        teacher.class_page, names="\n".join(f"Extra{letter} Madeup" for letter in ascii_lowercase[:19])
    )
    for signs in ("+", "−", "×", "+−", "+×", "+−×"):
        teacher.submits("/variants/new", dice="2", signs=list(signs), board="12")
    teacher.presses("/variants/1/archive")
    teacher.starts("table-7", format="to-45", grouping="by-hand")
    while words(teacher.opens("/variants")).count("With best play") < len(PRESETS):
        pass
    with app.app_context(), writing():
        db.session.get_one(Teacher, 1).language = language

    heights = {}
    for path in (
        *(f"/variants?grade={each}" for each in (*GRADES, "all")),
        f"{NEW_LESSON}?only=1",
        NEW_LESSON,
    ):
        laptop.goto(path)
        heights[path] = laptop.evaluate(
            "document.fonts.ready.then(() => document.documentElement.scrollHeight)"
        )

    expect(laptop.locator(f"html[lang={language}] .roll li:visible")).to_have_count(24)
    assert {path: height for path, height in heights.items() if height > MOST_PIXELS} == {}
