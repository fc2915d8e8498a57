import pytest

from tests.browser.measuring import FAULTS, SIZES

pytestmark = pytest.mark.sqlite


@pytest.mark.parametrize("size", SIZES, ids=lambda size: f"{size[0]}x{size[1]}")
def test_every_phase_fits_with_twelve_tiles_and_three_dice(teacher, tablet, size):
    teacher.starts("multiply-then")
    maya = tablet(size=size)
    rack = maya.page.locator("#rack").bounding_box()
    steps = [
        lambda: maya.rolls(1, 1, 1),
        maya.acts,
        lambda: maya.answers(7),
        lambda: maya.presses("help"),
        lambda: maya.answers(1),
        lambda: maya.answers(2),
        lambda: [maya.presses("help") for _ in range(3)],
        lambda: maya.shuts(2),
        lambda: [maya.rolls(1, 1, 1), maya.acts(), maya.answers(2), maya.presses("no-move")],
        lambda: [maya.presses("help") for _ in range(2)],
        lambda: maya.answers(76),
    ]
    for number, step in enumerate(steps):
        step()
        assert maya.page.evaluate(FAULTS) == [], f"after step {number}"
        assert maya.page.locator("#rack").bounding_box() == rack
    maya.shows("over")
