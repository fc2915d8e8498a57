from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.bot import Bot


def test_she_sets_homework_and_a_child_sees_the_lesson_end_before_going_on_to_it(
    laptop, teacher, lesson, tablet
):
    maya = tablet().page
    expect(maya.locator(".tile")).to_have_count(9)
    laptop.goto("/classes")
    laptop.get_by_role("link", name="Set homework").click()
    laptop.get_by_label("Which game?").select_option(label="Sums to 5")
    laptop.get_by_role("button", name="Set the homework").click()
    expect(laptop.locator("#goal-met")).to_contain_text("0 of 5 have met the goal of 30 questions.")

    teacher.ends(lesson)
    expect(maya.locator("#context")).to_have_text("The lesson is over. Well played!")
    expect(maya.get_by_role("button", name="Roll")).to_be_hidden()
    maya.get_by_role("button", name="I’m ready").tap()
    expect(maya.get_by_role("button", name="Roll")).to_be_visible()
    expect(maya.locator(".tile")).to_have_count(4)

    laptop.on("dialog", lambda question: question.accept())
    laptop.get_by_role("button", name="Close it now").click()
    expect(maya.locator("#context")).to_have_text("That homework is over. Well played!")


@pytest.mark.parametrize("size", [(1920, 1080), (1366, 768), (1024, 768)])
def test_the_podium_stays_clear_of_the_buttons_even_during_a_pause(laptop, teacher, lesson, pupil, size):
    for seed, name in enumerate(("Maya", "Ben", "Cleo", "Dev", "Eli")):
        Bot(pupil(name), Random(seed), slips=0).plays_games(1)
    teacher.presses(f"{lesson}/podium", shown="yes")
    laptop.set_viewport_size({"width": size[0], "height": size[1]})
    for _ in ("playing", "paused"):
        laptop.goto(f"{lesson}/projector")
        top, podium, buttons = (
            laptop.locator(each).first.bounding_box() for each in (".show section > *", ".podium", "nav")
        )

        assert (top["y"] >= 0, podium["y"] + podium["height"] <= buttons["y"]) == (True, True)
        teacher.presses(f"{lesson}/pause")
