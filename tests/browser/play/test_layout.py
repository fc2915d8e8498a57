import pytest

from tests.browser.measuring import FAULTS, SIZES, resize

pytestmark = pytest.mark.sqlite


def test_every_phase_fits_with_twelve_tiles_and_three_dice(teacher, tablet):
    teacher.starts("multiply-then")
    maya, racks = tablet(), {}
    steps = [
        lambda: None,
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
        for size in SIZES:
            resize(maya.page, *size)
            rack = maya.page.locator("#rack").bounding_box()
            assert maya.page.evaluate(FAULTS) == [], f"after step {number} at {size}"
            assert rack == racks.setdefault(size, rack), f"after step {number} at {size}"
    maya.shows("over")
