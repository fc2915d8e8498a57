"""Every look of the play screen, held to WCAG by axe and to the screen by measuring."""

from itertools import chain

import pytest

from tests.browser.measuring import SEEN, ZOOMED, faults_at_every_size
from tests.support.staged.supports import give

pytestmark = pytest.mark.sqlite


def alone(teacher, tablet):
    """Yields a name and the tablet at each look of solo play."""
    maya = tablet()
    yield "no lesson", maya
    lesson = teacher.starts("multiply-then")
    maya.shows("roll")
    for name, step in {
        "roll": lambda: None,
        "readings": lambda: maya.rolls(1, 1, 1),
        "keypad": maya.acts,
        "told a number": lambda: [maya.presses("help") for _ in range(3)],
        "tiles": lambda: [maya.answers(1), maya.answers(2)],
        "told the tiles": lambda: [*(maya.presses("help") for _ in range(3)), maya.chooses(1)],
        "moved": lambda: [maya.chooses(1), maya.shuts(2)],
        "tally": lambda: [maya.rolls(1, 1, 1), maya.acts(), maya.answers(2), maya.presses("no-move")],
        "over": lambda: maya.answers(76),
        "paused": lambda: [teacher.presses(f"{lesson}/pause"), maya.shows("waiting")],
        "builder": lambda: [teacher.starts("brackets-first"), maya.shows("roll"), maya.rolls(4, 5, 3)],
        "builder's help": lambda: maya.presses("help"),
        "cards": lambda: [teacher.starts("cards"), maya.shows("roll"), maya.plays((1, 1), 2)],
    }.items():
        step()
        yield name, maya


def in_matches(teacher, tablet, children):
    teacher.groups("duel", children[:2], variant="classic-12")
    maya = tablet()
    yield "duel", maya
    maya.is_joined_by(children[1])
    yield "pass", maya
    maya.page.locator("#leave button").tap()
    yield "who is leaving", maya
    maya.presses("stay")
    maya.presses("ready")
    maya.plays((1, 1), 2)
    maya.plays((1, 1))
    maya.presses("ready")
    maya.rolls(1, 1)
    maya.answers(2)
    yield "opener", maya

    teacher.groups("round", children[2:4], tally="none")
    cleo, dev = (tablet(name) for name in ("Cleo", "Dev"))
    for name, child in (("waiting for others", cleo), ("result", dev)):
        child.plays((1, 1), 2)
        child.plays((1, 1))
        yield name, child
    teacher.groups("together", children[2:4])
    cleo.page.wait_for_selector(".players [aria-current]")
    dev.page.wait_for_selector(".players [aria-current]")
    yield "watching", next(each for each in (cleo, dev) if each.panel == "waiting")


def test_every_look_fits_and_axe_finds_nothing(app, teacher, tablet, children):
    for child in children:
        give(app, child, *SEEN, language="es")
    sizes, found = ((768, 1024), (390, 844), (1024, 600), *ZOOMED, (1024, 768)), []
    for name, child in chain(alone(teacher, tablet), in_matches(teacher, tablet, children)):
        found += faults_at_every_size(child.page, name, sizes)

    assert found == []
