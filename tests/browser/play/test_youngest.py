"""The screen of the youngest, the mute, and a times table's move."""

import pytest
from playwright.sync_api import expect

from classroom.game.roll import Roll
from classroom.learning.levels.hand import Hand
from tests.browser.measuring import SEEN, faults_at_every_size
from tests.browser.play.test_keyboard import keys, tabs_to
from tests.browser.play.test_supports import EARS, VOICES, said
from tests.browser.screens import Tablet
from tests.support.staged.chances import put_at_level, start_own_level
from tests.support.staged.supports import give


@pytest.fixture
def hearing(port, open_page, children, dice):
    def sign_in(**options):
        page = open_page(port)
        page.add_init_script(EARS.replace("VOICES", VOICES))
        page.goto(children[0].link)
        return Tablet(page, dice, **options)

    return sign_in


@pytest.fixture
def maya(teacher, hearing):
    """She has rolled 2 and 1 in Sums to 5, for which the teacher set nothing."""
    teacher.starts("sums-5")
    maya = hearing()
    maya.rolls(2, 1)
    return maya


@pytest.fixture
def matching(app, cast, children, hearing, monkeypatch):
    """At the first level, with these questions to come."""

    def start(*questions, **options):
        coming = iter(questions)
        monkeypatch.setattr(Hand, "roll", lambda *_: Roll.asking(next(coming)))
        put_at_level(app, cast.room, children[0], "dots-4")
        start_own_level(app, cast.room)
        child = hearing(**options)
        child.plays_until(lambda: child.panel == "keypad")
        return child

    return start


def last_said(child):
    return said(child)[-1][1]


def cards(child):
    return [int(each) for each in child.page.locator(".card").all_text_contents()]


def tries(teacher):
    return [(row["skill"], row["answer"]) for row in teacher.exports("tries")]


def test_sums_to_5_is_spoken_and_played_with_dot_cards_and_no_score_to_add(maya, teacher):
    assert last_said(maya) == "Work it out. 2 plus 1 equals what number."
    expect(maya.page.locator(".key:visible")).to_have_count(0)
    for value in cards(maya):
        expect(maya.page.locator(f'[data-card="{value}"] circle')).to_have_count(value)
    maya.answers(3)
    expect(maya.page.locator("#verdict .icon")).to_be_attached()
    expect(maya.page.locator(".target circle")).to_have_count(3)
    maya.shuts(3)
    maya.plays((0, 1), 1)
    maya.plays((0, 1))

    assert last_said(maya) == "That’s right! Good game! 6 left. Go for 0!"
    assert maya.page.evaluate("notes") > 0
    assert "tally" not in dict(tries(teacher))


def test_a_wrong_card_goes_dim_and_the_rest_stay_where_they_are(maya):
    before = cards(maya)
    wrong = next(each for each in before if each != 3)
    maya.answers(wrong)
    expect(maya.page.locator(".card:disabled")).to_have_text([str(wrong)])
    maya.presses("help")
    maya.presses("help")
    expect(maya.page.locator(".card.glow")).to_have_text("3")
    maya.page.reload()
    maya.settles()

    assert cards(maya) == before


def test_a_card_that_a_pause_kept_from_being_judged_can_be_tapped_again(teacher, hearing, expected_errors):
    expected_errors.append("409")
    lesson = teacher.starts("sums-5")
    maya = hearing()
    maya.rolls(2, 1)
    maya.page.route("**/api/play?*", lambda route: route.fulfill(status=204))
    teacher.presses(f"{lesson}/pause")
    maya.answers(3)
    maya.shows("waiting")
    maya.page.unroute("**/api/play?*")
    teacher.presses(f"{lesson}/resume")
    maya.shows("keypad")

    expect(maya.page.locator(".card:enabled")).to_have_count(4)


def test_dots_are_counted_on_dice_on_tiles_and_across_the_chosen_tiles(maya, teacher):
    page = maya.page
    page.locator(".die").last.tap()
    box = page.locator('[data-tile="4"]').bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 40)
    expect(page.locator("#rack .count")).to_have_text(["1", "2"])
    expect(page.locator("#dice .count")).to_have_text(["1"])
    maya.answers(3)
    maya.chooses(1, 2)
    assert last_said(maya) == "1 plus 2"
    for index in (0, 1, 1):
        page.locator(".laid").nth(index).tap()

    expect(page.locator("#box .count")).to_have_text(["1", "2", "3"])
    assert (last_said(maya), tries(teacher)) == ("3", [("calculate", "3")])


def test_the_first_tap_says_what_safari_could_not_before_it(maya):
    maya.page.reload()
    maya.settles()
    maya.page.evaluate("said.length = 0")
    maya.question.tap()

    assert last_said(maya) == "Work it out. 2 plus 1 equals what number."


def test_a_mute_silences_both_sound_and_speech_and_is_remembered_for_that_child(maya, children):
    page, mute = maya.page, maya.page.get_by_role("button", name="Sound off")
    mute.tap()
    page.reload()
    expect(mute).to_have_attribute("aria-pressed", "true")
    maya.answers(3)
    maya.shuts(3)
    assert (said(maya), page.evaluate("notes")) == ([], 0)

    for child, is_muted in ((children[1], False), (children[0], True)):
        page.goto(child.link)
        expect(mute).to_have_attribute("aria-pressed", str(is_muted).lower())
    mute.tap()
    maya.rolls(1, 1)
    assert last_said(maya) == "Work it out. 1 plus 1 equals what number."
    assert page.evaluate("notes") > 0


def test_there_is_a_mute_only_where_there_is_something_to_hear(app, lesson, children, hearing):
    mute = hearing().page.locator("#mute")
    expect(mute).to_be_hidden()
    give(app, children[0], "sounds")

    expect(mute).to_be_visible()


def test_one_tap_matches_a_die_to_its_tile(matching, teacher):
    maya = matching("3")
    maya.chooses(2)
    assert maya.open_tiles == [1, 2, 3, 4]
    maya.chooses(3)

    assert maya.open_tiles == [1, 2, 4]
    assert tries(teacher) == [("calculate", "2"), ("calculate", "3"), ("make", "3")]


def test_a_tap_on_the_shut_tile_says_that_there_is_no_move(matching, teacher):
    maya = matching("3", "3", is_paced=True)
    maya.answers(3)
    maya.shows("keypad")
    maya.answers(3)

    expect(maya.question).to_have_text("3 is already shut")
    expect(maya.page.locator(".banner")).to_be_visible()
    assert tries(teacher)[2:] == [("calculate", "3"), ("spot", "no-move")]
    assert len(cards(maya)) == 4


def test_a_sum_on_a_matching_box_takes_a_card_and_then_one_tile(matching):
    maya = matching("2 + 1")
    maya.answers(3)
    maya.chooses(3)

    assert maya.open_tiles == [1, 2, 4]


def test_a_large_question_gets_the_keypad(matching):
    maya = matching("12 + 9")

    expect(maya.page.locator(".key:visible")).to_have_count(11)
    assert cards(maya) == []


def test_the_keyboard_alone_picks_cards_and_tiles(matching):
    maya = matching("3", "1 + 1", "3 + 1")
    keys(maya, "3", "Enter", "Enter")
    tabs_to(maya, '[data-card="2"]')
    keys(maya, "Enter")
    tabs_to(maya, '[data-tile="2"]')
    keys(maya, "Space", "Enter", "4", "Enter", "4", "Enter")

    assert maya.open_tiles == [1]


def test_a_tables_move_is_said_in_groups_and_its_tiles_give_no_product_away(app, teacher, tablet, children):
    teacher.starts("table-7")
    maya = tablet()
    labels, context = maya.page.locator(".tile small:visible"), maya.page.locator("#context")
    maya.rolls(8)
    expect(labels).to_have_count(0)
    maya.answers(56)
    expect(labels).to_have_text([f"{count} × 7" for count in range(1, 7)])
    maya.shuts(21, 35)
    expect(maya.question).to_have_text("56 = 35 + 21")
    expect(context).to_have_text("Five sevens and three sevens")

    give(app, children[0], language="es")
    expect(context).to_have_text("Cinco veces siete y tres veces siete")
    maya.rolls(7)
    maya.answers(49)
    maya.shuts(7, 14, 28)
    expect(context).to_have_text("Cuatro veces siete, dos veces siete y una vez siete")


@pytest.mark.sqlite
def test_every_look_fits_and_axe_finds_nothing(app, children, teacher, matching):
    give(app, children[0], *SEEN, language="es")
    maya, found = matching("3", "3"), []
    for name, step in {
        "matching": lambda: None,
        "told the tile": lambda: [maya.presses("help") for _ in range(3)],
        "already shut": lambda: [maya.chooses(3), maya.rolls(), maya.chooses(3)],
        "cards with help": lambda: [maya.presses(each) for each in ("no-move", "help", "help")],
        "cards": lambda: [teacher.starts("sums-5"), maya.shows("roll"), maya.rolls(2, 3)],
        "chosen": lambda: [maya.answers(5), maya.chooses(1, 2, 3, 4)],
        "table": lambda: [teacher.starts("table-10"), maya.shows("roll"), maya.rolls(10), maya.answers(100)],
    }.items():
        step()
        found += faults_at_every_size(maya.page, name)

    assert found == []


def test_a_die_has_dots_up_to_ten(teacher, children, tablet, monkeypatch):
    monkeypatch.setattr(Hand, "roll", lambda *_: Roll.asking("10 − 7"))
    teacher.presses(f"/students/{children[0].id}/level", range=":", level="take-5")
    teacher.starts("own-level")
    maya = tablet()
    while maya.panel != "keypad":
        maya.acts()

    assert [die.locator("circle").count() for die in maya.page.locator("#dice .die").all()] == [10, 7]
