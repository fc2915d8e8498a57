"""Who is named on Results and in the export of findings."""

from datetime import timedelta
from random import Random

import pytest

from classroom.services.evidence import history
from classroom.store.db import now
from tests.support.bot import Bot
from tests.support.levels import DAY, plays_knowing, starts_own_levels
from tests.support.people import read_csv, words

SEVENS = [(7, other) for other in (2, 3, 4, 5, 6, 9)] * 2


def answers(teacher, child, rolls, right):
    """Each in a lesson of its own, so that no game has to be played out."""
    for a, b in rolls:
        teacher.starts("tables-9")
        child.looks()
        child.rolls(a, b)
        child.answers(a * b if right else 999)


def plays_out_wrong_first(child, a, b):
    """One roll, up to the next."""
    child.rolls(a, b)
    child.answers(999)
    child.answers(a * b)
    bot = Bot(child, Random(1))
    while child["phase"] != "roll":
        bot.acts()


def named(teacher, query=""):
    rows = read_csv(teacher.get(f"{teacher.class_page}/export/findings.csv{query}").data)
    return [
        (row["student"].split()[0], row["kind"], row["about"], row["right"], row["questions"]) for row in rows
    ]


@pytest.fixture
def misses_sevens(teacher, pupil):
    teacher.starts("tables-9")
    maya = pupil("Maya")
    answers(teacher, maya, SEVENS, right=False)
    return maya


def test_each_child_is_named_for_their_own_table(teacher, pupil, misses_sevens):
    answers(teacher, pupil("Ben"), [(3, other) for other in (2, 4, 5, 6, 8)] * 2, right=False)
    page = teacher.opens(f"{teacher.class_page}/results")
    today = f"{now():%b} {now().day}"

    assert sorted(named(teacher)) == [
        ("Ben", "weak-table", "× 3", "0", "10"),
        ("Maya", "weak-table", "× 7", "0", "12"),
    ]
    assert sorted(words(each) for each in page.select("#advice li p")) == [
        f"Ben misses the 3s (0 of 10 right, {today}).",
        f"Maya misses the 7s (0 of 12 right, {today}).",
    ]


def test_a_need_says_that_its_child_has_left(teacher, misses_sevens):
    teacher.presses(f"/students/{misses_sevens.id}/left")
    need = teacher.opens(f"{teacher.class_page}/results").select_one("#advice li p")

    assert words(need).startswith("Maya (has left) misses the 7s")


def test_other_childrens_work_does_not_push_a_need_out(teacher, pupil, misses_sevens, clock, monkeypatch):
    monkeypatch.setattr(history, "LATEST_TRIES", 12)
    clock(timedelta(days=1).total_seconds())
    answers(teacher, pupil("Ben"), SEVENS * 2, right=True)

    assert named(teacher) == [("Maya", "weak-table", "× 7", "0", "12")]


def test_findings_follow_new_work_and_the_filter(teacher, misses_sevens):
    assert named(teacher) == [("Maya", "weak-table", "× 7", "0", "12")]
    answers(teacher, misses_sevens, SEVENS[:2], right=True)

    assert (
        named(teacher) == named(teacher, "?operation=multiply") == [("Maya", "weak-table", "× 7", "2", "14")]
    )
    assert named(teacher, "?operation=add") == named(teacher, f"?until={now().date() - timedelta(1)}") == []


def test_findings_follow_a_merge(teacher, pupil, misses_sevens):
    ben = pupil("Ben")
    answers(teacher, ben, [(2, 2)], right=True)
    assert named(teacher) == [("Maya", "weak-table", "× 7", "0", "12")]
    teacher.presses(f"/students/{misses_sevens.id}/merge", into=ben.id)

    assert named(teacher) == [("Ben", "weak-table", "× 7", "0", "12")]


def test_findings_follow_a_correction(teacher, pupil, cast):
    lesson, maya = teacher.starts("tables-9"), pupil("Maya")
    for a, b in SEVENS:
        plays_out_wrong_first(maya, a, b)
    assert [(who, about) for who, _kind, about, *_ in named(teacher)] == [("Maya", "× 7")]
    teacher.presses(f"{lesson}/students/{maya.id}/sign-ins/1", really=cast.children["Ben"].id)

    assert [(who, about) for who, _kind, about, *_ in named(teacher)] == [("Ben", "× 7")]


@pytest.mark.slow
def test_a_child_who_is_stuck_is_named_but_not_under_a_filter(teacher, pupil, cast, clock):
    teacher.submits(f"/students/{cast.children['Maya'].id}/level", level="doubles", range="doubles:")
    for days in (0, 4, 4, 4, 4, 4, 4):
        clock(days * DAY)
        teacher.signs_in()
        starts_own_levels(teacher)
        plays_knowing(pupil("Maya"), "doubles", 20)
    sentence = words(teacher.opens(f"{teacher.class_page}/results").select_one("#advice li p"))

    assert ("Maya", "stuck", "doubles") in [each[:3] for each in named(teacher)]
    assert sentence.startswith("Maya is stuck at “Doubles” (")
    assert "stuck" not in [kind for _who, kind, *_ in named(teacher, "?operation=add")]
