"""The play screen in a second chance, and at a child's own level."""

import pytest
from playwright.sync_api import expect

from classroom.game.roll import Roll
from classroom.learning.levels.hand import Hand
from tests.browser.measuring import SEEN, faults_at_every_size
from tests.browser.play.test_supports import EARS, VOICES, said
from tests.browser.screens import Tablet
from tests.support.staged.chances import put_at_level, start_own_level, start_with_chances
from tests.support.staged.supports import give


@pytest.fixture
def at_level(app, cast, children, port, open_page):
    def sign_in(key, *supports, voices=VOICES, language=None):
        give(app, children[0], *supports, language=language)
        put_at_level(app, cast.room, children[0], key)
        start_own_level(app, cast.room)
        page = open_page(port)
        page.add_init_script(EARS.replace("VOICES", voices))
        page.goto(children[0].link)
        return Tablet(page)

    return sign_in


def texts_said(child):
    return [text for _voice, text in said(child)]


def is_in_a_chance(child):
    return child.page.locator(".banner").is_visible()


def test_a_second_chance_by_keyboard_and_across_a_reload(app, cast, tablet):
    start_with_chances(app, cast.room, 2)
    maya = tablet()
    page, rack = maya.page, maya.page.locator("#rack").bounding_box()
    expect(page.get_by_role("img", name="Second chances left: 2")).to_be_visible()
    maya.plays((1, 1), 2)
    maya.plays((1, 1))

    for number in (1, 2, 3):
        expect(page.get_by_role("img", name=f"Second chance. Question {number} of 3.")).to_be_visible()
        expect(maya.entry).to_have_text("")
        assert page.locator("#rack").bounding_box() == rack
        answer = str(maya.works_out())
        page.keyboard.type(answer)
        if number == 2:
            page.reload()
            expect(maya.entry).to_have_text(answer)
        page.keyboard.press("Enter")
        maya.settles()

    expect(page.locator("#announcer")).to_have_text(
        "That’s right! You earned another roll! Here come the dice!"
    )
    expect(maya.button("roll")).to_be_focused()
    expect(page.locator("#chances .icon:not(.used)")).to_have_count(1)
    assert maya.open_tiles == [1, 3, 4, 5, 6, 7, 8, 9]


def test_a_partner_watches_a_second_chance_without_its_question(app, cast, tablet, children):
    others = frozenset(each.id for each in children[2:])
    start_with_chances(app, cast.room, 1, format="together", left_out=others)
    first, second = sorted((tablet(), tablet("Ben")), key=lambda each: each.panel != "roll")
    first.plays((1, 1), 2)
    second.shows("roll")
    second.plays((1, 1))
    second.acts()

    expect(first.page.get_by_role("img", name="Second chance. Question 2 of 3.")).to_be_visible()
    expect(first.question).to_have_text(f"{second.player} is playing")
    expect(first.page.get_by_role("img", name="Second chances left: 0")).to_be_visible()
    expect(first.page.locator("#dice .die")).to_have_count(0)


def test_dots_are_never_given_as_a_number_whatever_the_supports(at_level, monkeypatch):
    for asking in ("roll", "quick"):
        monkeypatch.setattr(Hand, asking, lambda *_: Roll.asking("3"))
    maya = at_level("dots-4", "numerals", "read-aloud", "pictures")
    page = maya.page
    for is_there in (lambda: maya.panel == "keypad", lambda: is_in_a_chance(maya)):
        maya.plays_until(is_there)
        dots = page.locator("#dice circle").count()

        expect(maya.question).to_have_text("How many dots?")
        expect(page.locator(".stage text")).to_have_count(0)
        expect(page.locator(".die")).to_have_attribute("aria-label", f"A die: {', '.join(['dot'] * dots)}")
        assert texts_said(maya)[-1].removeprefix("That’s right! ") in (
            "Tap the tile with as many dots. How many dots?",
            "Second chance. Question 1 of 3. How many dots?",
        )

    maya.presses("help")
    page.locator(".die").tap()
    expect(page.locator(".die .count")).to_have_text("1")
    maya.answers(dots)
    expect(page.locator(".die .count")).to_have_count(0)


def test_a_strategy_is_spoken_to_any_child_and_then_the_tablet_is_silent(at_level):
    maya = at_level("near-doubles")
    maya.acts()
    expect(maya.page.locator("#drawing svg")).to_be_visible()
    expect(maya.page.get_by_role("button", name="Hear it again")).to_be_visible()
    maya.page.reload()
    expect(maya.page.locator("#hint")).to_have_text("Double 6, then add 1 more.")
    maya.acts()
    maya.acts()
    maya.shows("roll")

    assert texts_said(maya) == [
        "Near doubles. 6 plus 7 equals what number. Double 6, then add 1 more.",
        "6 plus 7 equals 13.",
    ]
    maya.page.reload()
    maya.shows("roll")
    maya.rolls()
    assert texts_said(maya) == []
    expect(maya.page.locator("#hear")).to_be_hidden()


def test_the_first_tap_tells_what_safari_could_not_say_before_it(at_level):
    maya = at_level("making-ten")
    maya.acts()

    assert texts_said(maya)[-1].startswith("Making ten. 8 plus 5 equals what number. 8 and 2 make 10.")


@pytest.mark.parametrize("twice", ["tap", "key"])
def test_a_double_tap_takes_one_step_of_a_strategy_and_never_rolls(at_level, twice):
    maya = at_level("doubles", voices="[]")
    expect(maya.page.locator("#hear")).to_be_hidden()
    for label in ("Next", "Let’s play", "Roll"):
        if twice == "tap":
            maya.button("next").dblclick()
        else:
            maya.page.evaluate(
                "for (const _ of [1, 2]) document.querySelector('.panel:not([hidden]) button').click()"
            )
        maya.page.wait_for_timeout(450)

        expect(maya.page.locator(".panel:visible [data-main]")).to_have_text(label)


def test_on_a_shared_tablet_each_child_gets_their_own_strategy(app, cast, at_level, children):
    put_at_level(app, cast.room, children[1], "times-5")
    shared = at_level("doubles")
    shared.is_joined_by(children[1])
    assert texts_said(shared) == []
    seen = {}
    while len(seen) < 2:
        shared.plays_until(lambda: shared.panel == "strategy" and shared.player not in seen)
        seen[shared.player] = shared.page.text_content("#context"), shared.page.text_content("#next")

    assert seen == {"Maya": ("Doubles", "Show me"), "Ben": ("The 5 times table", "Show me")}


def test_a_missing_number_level_is_played_to_its_end_with_no_best(at_level):
    maya = at_level("partners-10")
    maya.plays_until(lambda: maya.panel == "keypad")
    expect(maya.question).to_contain_text("= 10")
    maya.finishes_game()

    assert "best" not in maya.page.inner_text("body").lower()


def test_a_child_is_told_of_each_change_between_practice_and_a_lesson(app, cast, children, teacher, tablet):
    put_at_level(app, cast.room, children[0], "doubles")
    teacher.turns_practice("on")
    maya = tablet()
    context, label = maya.page.locator("#context"), maya.page.locator("#kind")
    expect(label).to_have_text("Practice")
    maya.plays_until(lambda: maya.panel == "keypad")
    asked = maya.question.text_content()
    maya.types(1)

    lesson = teacher.starts()
    expect(context).to_have_text("Your teacher has started a lesson")
    expect(label).to_be_hidden()
    maya.plays((6, 3), 9)
    expect(context).to_have_text("Well done!")

    teacher.ends(lesson)
    expect(context).to_have_text("The lesson is over. Well played!")
    expect(maya.question).to_have_text("Time to practice")
    maya.presses("ready")
    expect(maya.question).to_have_text(asked)

    teacher.turns_practice("off")
    expect(maya.question).to_have_text("Time to wait")
    expect(context).to_have_text("Wait for your teacher to start a lesson")


def test_homework_follows_a_game_of_practice_with_a_word_and_a_label(teacher, tablet):
    teacher.turns_practice("on")
    maya = tablet()
    maya.plays_until(lambda: maya.panel == "tiles")
    teacher.sets_homework()
    maya.finishes_game()
    maya.presses("again")

    expect(maya.page.locator("#context")).to_have_text("Time for homework")
    expect(maya.page.locator("#kind")).to_have_text("Homework")
    maya.shows("roll")


def looks(app, cast, child, maya):
    """Yields a name at each look. Between them, the levels have the most tiles, the widest and the longest words."""
    for key in ("dots-6", "times-tens", "four-operations"):
        put_at_level(app, cast.room, child, key)
        start_own_level(app, cast.room)
        maya.page.reload()
        maya.shows("strategy")
        for step in range(3):
            yield f"{key}: strategy {step}"
            maya.acts()
        maya.rolls()
        yield f"{key}: rolled"
    start_with_chances(app, cast.room, 3, "multiply-then")
    maya.page.reload()
    maya.shows("roll")
    for ending in (lambda: maya.shuts(2), lambda: maya.presses("no-move")):
        maya.rolls(1, 1, 1)
        maya.acts()
        maya.answers(2)
        ending()
    assert is_in_a_chance(maya)
    yield "second chance"
    maya.presses("help")
    maya.presses("help")
    yield "help in a second chance"


@pytest.mark.sqlite
def test_every_look_fits_and_axe_finds_nothing(app, cast, children, tablet):
    give(app, children[0], *SEEN, language="es")
    maya, found = tablet(), []
    for name in looks(app, cast, children[0], maya):
        found += faults_at_every_size(maya.page, name)

    assert found == []
