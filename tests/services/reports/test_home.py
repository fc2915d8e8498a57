from datetime import UTC, datetime, time, timedelta

import pytest
from sqlalchemy import update

from classroom.store.db import now
from classroom.store.engine import writing
from classroom.store.models import Teacher
from tests.support import checks
from tests.support.people import words

WEEK = 7 * 24 * 3600


def home(teacher):
    return teacher.opens("/classes")


@pytest.fixture
def maya_misses_the_sevens(teacher, pupil, morning):
    maya = pupil("Maya")
    for other in (2, 3, 4, 5, 6) * 2:
        teacher.starts("tables-9")
        maya.looks()
        maya.rolls(7, other)
        maya.answers(99)
    return maya


def test_a_new_class_is_told_what_to_do(teacher):
    page = home(teacher)

    assert "Nobody has played this week or last. When they do" in words(page.select_one(".week"))
    assert (page.select(".who"), words(page.select_one(".taught .primary"))) == ([], "Start a lesson")


def test_this_week_counts_who_played_and_names_who_has_not(teacher, morning, maya, ben):
    maya.finishes_with_43()
    ben.rolls(6, 3)
    ben.answers(1)
    page = home(teacher)

    assert [words(each) for each in page.select(".went dd")] == ["2 of 5", "2 of 3", "1"]
    assert words(page.select_one("[data-not-played]")) == "No game yet this week: Cleo , Dev , Eli"
    assert "No need stands out" in words(page.select_one(".who"))


def test_a_week_with_no_play_gives_last_weeks_figures_and_the_needs_remain(
    teacher, maya_misses_the_sevens, clock
):
    clock(WEEK)
    page = home(teacher)
    assert words(page.select_one(".went h3")) == "Last week Nobody has played yet this week"
    assert [words(each) for each in page.select(".went dd")] == ["1 of 5", "0%", "0"]
    assert not page.select("[data-not-played]")

    clock(WEEK)
    page = home(teacher)
    assert "Nobody has played this week or last" in words(page.select_one(".went"))
    assert words(page.select_one(".who dl")).endswith(" Maya")


def test_a_child_who_has_left_needs_her_no_longer(teacher, maya_misses_the_sevens):
    other = teacher.submits("/classes/new", name="Room 4").request.path.split("/")[-1]
    teacher.presses(f"/students/{maya_misses_the_sevens.id}/move", to=other)

    assert "Maya" not in words(teacher.opens(f"{teacher.class_page}/week"))


def test_the_week_is_the_teachers_own(app, teacher, pupil, clock):
    with app.app_context(), writing() as connection:
        connection.execute(update(Teacher).values(time_zone="America/Los_Angeles"))
        monday = now().date() + timedelta(7 - now().weekday())
        clock((datetime.combine(monday, time(1, 30), UTC) - now()).total_seconds())
    teacher.starts()
    pupil("Maya").plays((6, 3), 9)
    on_sunday_evening = words(home(teacher).select_one(".went h3"))
    clock(8 * 3600)

    assert on_sunday_evening.startswith("This week")
    assert words(home(teacher).select_one(".went h3")).startswith("Last week")


def test_only_the_first_classs_week_holds_up_the_page(teacher, maya):
    teacher.submits("/classes/new", name="Room 4", names="Ana Anon")
    page = home(teacher)
    (later,) = page.select(".week[hx-get]")

    assert len(page.select(".went")) == 1
    assert "Nobody has played" in words(teacher.opens(later["hx-get"]))


def test_the_week_says_when_it_counts_a_child_who_only_took_a_check(teacher, morning, maya, ben):
    ben.plays((6, 3), 9)
    checks.gives(teacher, children=[maya])
    checks.takes(maya)
    page = home(teacher)

    assert words(page.select_one("[data-measure=played] dd")) == "1 of 5"
    assert words(page.select_one("[data-also-counted]")) == (
        "The answers include those of 1 child who only took a check."
    )
