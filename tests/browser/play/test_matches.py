import pytest
from playwright.sync_api import expect

from classroom.game.formats import FORMATS
from tests.browser.measuring import FAULTS

SHORT = {"variant": "sums-5", "race_limit": 5, "duel_turns": 2}


def play_to_the_end(tablets):
    """Until every tablet shows a decided match. Whoever is not waiting takes a step."""
    for _ in range(2000):
        active = [each for each in tablets if each.panel not in ("waiting", "over")]
        for each in active:
            each.acts()
            assert each.page.evaluate(FAULTS) == []
        racing = [
            each
            for each in tablets
            if each.panel == "over" and "Next round" in each.button("again").inner_text()
        ]
        for each in racing:
            each.presses("again")
        if not racing and all(each.panel == "over" for each in tablets):
            return
        tablets[0].page.wait_for_timeout(0 if active else 100)
    pytest.fail("The match did not end")


def assert_recorded(teacher, tablets):
    done = {name: tries for each in tablets for name, tries in each.tries.items()}
    recorded = {}
    for row in teacher.exports("tries"):
        recorded.setdefault(row["student"].split()[0], []).append(row["answer"])
    assert recorded == done


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_match_on_separate_tablets(teacher, tablet, children, format_name):
    teacher.groups(format_name, children[:2], **SHORT)
    tablets = [tablet(name, size=size) for name, size in (("Maya", (1024, 600)), ("Ben", (390, 844)))]
    play_to_the_end(tablets)

    assert_recorded(teacher, tablets)
    assert {row["format"] for row in teacher.exports("games")} == {format_name}


# The screen knows only whether a board is shared. test_shared_tablets.py plays every format by requests.
@pytest.mark.parametrize("format_name", ["round", "duel"])
def test_a_match_on_a_shared_tablet(teacher, tablet, children, format_name):
    lesson = teacher.groups(format_name, children[:2], **SHORT)
    shared = tablet("Maya")
    shared.page.get_by_role("link", name="Share this tablet").tap()
    shared.page.get_by_role("link", name="Ben").tap()
    shared.page.get_by_role("button", name=children[1].password).tap()
    shared.shows("pass")
    for change, panel in (("pause", "waiting"), ("resume", "pass")) * (format_name == "duel"):
        teacher.presses(f"{lesson}/{change}")
        shared.shows(panel)
    play_to_the_end([shared])
    while len(shared.tries) < 2:
        shared.presses("again")
        play_to_the_end([shared])

    assert_recorded(teacher, [shared])


def test_the_computer_shows_its_working(teacher, tablet, children, dice):
    teacher.groups("together", children[:1])
    maya = tablet()
    maya.rolls(6, 3)
    dice.load(2, 3)
    maya.answers(9)
    maya.shuts(9)

    expect(maya.question).to_have_text("2 + 3 = 5")
    maya.shows("roll")
    assert sum(maya.open_tiles) == 45 - 9 - 5


def test_the_live_view_keeps_up_and_can_pause_the_room(teacher, lesson, laptop, tablet, children):
    laptop.goto(lesson)
    maya = tablet()
    maya.plays((6, 3), 9)
    maya.rolls(2, 2)
    maya.answers(5)
    maya.types(4)
    counts = laptop.locator(f'[data-student="{children[0].id}"] .accuracy .counts')
    expect(counts).to_have_text("1 of 2")

    laptop.get_by_role("button", name="Eyes on me").click()
    expect(maya.question).to_have_text("Eyes on your teacher")
    expect(counts).to_have_text("{} of {}".format(*teacher.accuracy(children[0])))
    laptop.get_by_role("button", name="Let them play").click()
    expect(maya.entry).to_have_text("4")


def test_after_the_same_dice_the_projector_steps_through_the_solvers_choices(
    teacher, laptop, tablet, children
):
    lesson = teacher.groups("same-dice", children[:1], **SHORT)
    laptop.goto(f"{lesson}/projector")
    score = tablet().finishes_game()
    laptop.get_by_role("link", name="Talk about game 1").click()
    expect(laptop.get_by_role("heading", level=1)).to_have_text(f"The same dice gave everyone {score}")
    while not laptop.locator(".choices").count():
        laptop.locator("#computer").click()
        laptop.wait_for_load_state()

    expect(laptop.locator(".choices .best")).to_contain_text("Best choice")
