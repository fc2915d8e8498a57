"""The kinds of lesson that she gives in the course of the term."""

import threading
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.screens import Tablet
from tests.browser.term.days import MONDAY, SATURDAY, THURSDAY, TUESDAY, at
from tests.browser.term.school import on, play_until
from tests.support.bot import Bot
from tests.support.people import Pupil


@pytest.fixture
def app(term_app):
    return term_app


@pytest.fixture
def lid_is_open(app):
    """While it is clear, the server answers nothing."""
    is_open, answer = threading.Event(), app.wsgi_app
    is_open.set()
    app.wsgi_app = lambda *request: is_open.wait() and answer(*request)
    yield is_open
    is_open.set()


@on("first day")
def test_a_lesson_at_their_own_levels(school, calendar):
    calendar.turns_to(at(1, TUESDAY))
    laptop = school.comes_in()
    school.clicks_on("Same as last time")
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Each child’s own level · Solo")
    school.look("empty-room")
    projector = school.opens_tab("Projector")
    first, second = (school.joins(projector.inner_text(".code")) for _ in range(2))

    # Ben taps Ada's name, cannot get past her picture, and goes back.
    adas = school.card_of("Ada").password
    second.get_by_role("link", name="Ada").tap()
    second.locator(f'.passwords button:not([value="{adas}"])').first.tap()
    expect(second.get_by_role("alert")).to_contain_text("Not that one")
    school.look("wrong-name", second)
    second.get_by_role("link", name="Not you?").tap()
    ben = school.signs_in(second, "Ben")

    # Ada cannot read: she finds the animal that is on her card, and her teacher gives her pictures.
    animal = laptop.locator("#missing a", has_text="Ada").locator("use").get_attribute("href")
    first.locator(f'.names a:has(use[href="{animal}"])', has_text="Ada").tap()
    first.locator(f'[value="{adas}"]').tap()
    ada = Tablet(first)
    laptop.locator(".desk").get_by_role("link", name="Ada Madeup").click()
    school.look("one-child")
    school.clicks_on("Help and settings")
    laptop.get_by_label("Pictures from the start").check()
    school.follows("Save", "Go to the lesson")
    expect(projector.get_by_role("heading")).to_have_text("2 of 5 are here")
    school.look("projector", projector)
    projector.close()

    ben.rolls()
    ben.answers(ben.works_out() + 1)
    expect(second.locator("#hint")).to_be_visible()
    school.look("hint", second)
    ada.rolls()
    ada.answers(ada.works_out())
    school.look("first-answer", first)

    school.scans("Cleo", second).shows("roll")
    expect(laptop.locator("#summary")).to_contain_text("3 of 5 have joined")
    school.look("live-view")
    school.clicks_on("End the lesson")
    expect(laptop.locator(".lead")).to_contain_text("2 children took part")
    school.look("lesson-summary")


@on("first day")
def test_a_ready_variant_shows_who_struggles(app, school):
    laptop = school.comes_in()
    school.follows("Variants", "Grade 3")
    school.look("variants")
    variant = laptop.locator(".variant", has_text="Times tables")
    variant.get_by_label("Times tables to 6").check()
    rules = Tablet(school.opens_tab("Try it", variant))
    rules.acts()
    school.look("teaching-the-rules", rules.page)
    rules.page.close()
    school.clicks_on("Use this", variant)
    expect(laptop.locator("#forecast")).to_contain_text("minute", timeout=120_000)
    school.look("lesson-form")
    school.clicks_on("Start the lesson")
    for name in ("Cleo", "Gus"):
        Bot(Pupil(app, school.card_of(name)), Random(name), slips=0.6).plays_games(8)
    school.clicks_on("End the lesson")

    school.goes_home()
    school.follows("Lessons", "Times tables to 6 · Solo")
    expect(laptop.get_by_role("heading", name="Worth going over together")).to_be_visible()
    school.look("lesson-summary")
    school.clicks_on("The class’s results")
    for name in ("Cleo", "Gus"):
        expect(laptop.locator("#advice")).to_contain_text(name)
    school.look("results")


@on("first friday")
def test_a_variant_of_her_own_with_an_easier_one_for_some(school):
    laptop = school.comes_in()
    school.follows("Start a lesson", "Make a “Math Teacher” variant")
    laptop.get_by_label("Three dice").check()
    laptop.get_by_role("checkbox", name="Multiply").check()
    laptop.get_by_role("checkbox", name="Add", exact=True).uncheck()
    expect(laptop.locator("[data-flaw]").first).to_be_visible(timeout=120_000)
    flaw = laptop.locator("[data-flaw]").first.get_attribute("data-flaw")
    school.look("designer-warning")
    school.clicks_on("Use that")
    expect(laptop.locator("#verdict")).to_be_visible(timeout=120_000)
    expect(laptop.locator(f'[data-flaw="{flaw}"]')).to_have_count(0)
    laptop.get_by_label("Name (optional)").fill("Triple times")
    school.look("designer-mended")
    school.follows("Save variant", "a different variant for some")
    laptop.get_by_label("Lia Madeup: variant").select_option(label="The 2 times table (adding digits)")
    school.look("easier-for-one")
    school.clicks_on("Start the lesson")

    lia, ben = school.scans("Lia"), school.scans("Ben")
    assert len(lia.open_tiles) == 6 < len(ben.open_tiles)
    for each in (lia, ben):
        each.presses("roll")
        each.shows("keypad")
        assert "times table" not in each.page.content()
    school.look("easier-game", lia.page)
    school.clicks_on("End the lesson")

    school.goes_home()
    school.follows("Start a lesson", "Start the lesson")
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Triple times · Solo")


@on("week 3")
def test_a_duel_on_a_shared_tablet(school, calendar, dice):
    page = school.scans("Lia").page
    page.goto("about:blank")
    calendar.turns_to(at(3, THURSDAY))
    laptop = school.comes_in()
    school.clicks_on("Start a lesson")
    laptop.get_by_role("radio", name="The classic").check()
    laptop.get_by_label("With partners").check()
    laptop.get_by_label("Duel").check()
    laptop.get_by_label("Turns each").fill("2")
    school.clicks_on("Start the lesson")

    # The tablet remembers the class: a name, a picture, and Roll.
    page.goto("/")
    pair = school.signs_in(page, "Ada")
    pair.is_joined_by(school.card_of("Ben"))
    school.look("pass-the-tablet", page)
    # The second double one cannot be made, which keeps their turns short.
    for _ in range(12):
        dice.load(1, 1)
    play_until(lambda: pair.panel == "over", [pair])
    school.look("duel-over", page)
    assert pair.tries.keys() == {"Ada", "Ben"}
    expect(laptop.locator(".desk", has_text="Sharing a tablet")).to_have_count(2)
    school.look("live-duel")


@on("week 4")
def test_a_race_goes_on_after_the_laptop_has_slept(school, calendar, lid_is_open, dice):
    laptop = school.comes_in()
    school.clicks_on("Start a lesson")
    laptop.get_by_role("radio", name="The classic").check()
    laptop.get_by_label("With partners").check()
    laptop.get_by_label("To 45").check()
    laptop.get_by_label("Make the groups").select_option(label="By hand")
    for name in ("Ben", "Lia"):
        laptop.get_by_label(f"{name} Madeup: group").fill("1")
    school.look("groups")
    school.clicks_on("Start the lesson")
    ben, lia = pair = [school.scans("Ben"), school.scans("Lia")]
    # The second double one cannot be made, which keeps their games short.
    for _ in range(4):
        dice.load(1, 1)
    play_until(lambda: ben.panel == "waiting", [ben])
    lia.rolls()
    lia.types(1)
    school.look("waiting-for-a-friend", ben.page)

    lid_is_open.clear()
    expect(lia.page.locator("#offline")).to_be_visible(timeout=60_000)
    school.look("lid-closed", lia.page)
    calendar.passes(600)
    lid_is_open.set()
    for each in pair:
        expect(each.page.locator("#offline")).to_be_hidden()
    expect(lia.entry).to_have_text("1")
    lia.presses("erase")

    play_until(lambda: ben.panel == lia.panel == "over", pair)
    for each in pair:
        expect(each.page.locator("#players li")).to_have_count(2)
    school.look("round-over", ben.page)
    school.look("live-race")

    # The next form begins as this one was, and its groups go when she chooses Alone.
    school.clicks_on("End the lesson")
    school.look("race-summary")
    school.goes_home()
    school.clicks_on("Start a lesson")
    laptop.get_by_role("radio", name="Alone Each child").check()
    expect(laptop.get_by_label("Ben Madeup: group")).to_be_hidden()


@on("week 4")
def test_homework_gives_way_to_practice_after_its_last_day(school, calendar):
    laptop = school.comes_in()
    school.follows("Start a lesson", "Homework")
    laptop.get_by_label("Keep it open until").fill(str(at(4, SATURDAY).date()))
    laptop.get_by_label("Goal: questions each").fill("30")
    school.look("homework")
    school.follows("Start the lesson", "Help")
    school.look("help")

    calendar.turns_to(at(4, SATURDAY, 23))
    at_home = school.scans("Ada")
    expect(at_home.page.locator("#goal")).to_contain_text("30")
    school.look("at-home", at_home.page)
    calendar.turns_to(at(5, MONDAY, 7))
    practicing = school.scans("Ada", at_home.page)
    expect(practicing.page.locator(".tile").first).to_be_visible()
    expect(practicing.page.locator("#goal")).to_be_hidden()
