"""A child's overview, and the pages one click from it."""

from classroom.services.reports import one_student
from tests.support import checks
from tests.support.people import rows_of, words
from tests.support.staged.chances import put_at_level

WEEK = 7 * 24 * 3600


def answers_once(teacher, child, dice, *values, variant="tables-9", **more):
    teacher.starts(variant)
    child.looks()
    child.rolls(*dice)
    for value in values:
        child.answers(value, **more)


def missed_on(page):
    return list(rows_of(page.select_one('[aria-label="Questions missed"]')))


def test_a_childs_needs_are_those_on_the_class_page_and_open_their_grid(teacher, maya):
    for other in (2, 3, 4, 5, 6, 8, 9, 2, 3, 4, 5, 6):
        answers_once(teacher, maya, (7, other), 99)
        answers_once(teacher, maya, (2, other), 2 * other)
    answers_once(teacher, maya, (1, 2), 3, variant="classic")
    own, whole = (teacher.opens(f"{path}/results") for path in (f"/students/{maya.id}", teacher.class_page))

    def needs(page):
        return [(words(each.p), each.select_one(".button")["href"]) for each in page.select("#advice li")]

    assert "the 7s" in needs(own)[0][0]
    assert needs(own) == needs(whole)
    assert own.select_one("#facts input[checked]")["id"] == "facts-multiply"


def test_a_grid_is_whole_and_tells_a_miss_from_a_first_success(teacher, maya):
    answers_once(teacher, maya, (7, 8), 54)
    answers_once(teacher, maya, (2, 3), 6)
    grid = teacher.opens(f"/students/{maya.id}/results").select_one('.hundred[data-sign="×"]')

    assert [len(row("td")) for row in grid.select("tbody tr")] == [10] * 10
    assert {each["title"]: words(each) for each in grid("td") if words(each)} == {
        "2 × 3": "6",
        "3 × 2": "6",
        "7 × 8": "56 Missed last time",
        "8 × 7": "56 Missed last time",
    }


def test_the_overview_has_the_latest_misses_and_leads_to_them_all(teacher, maya):
    for other in range(2, 9):
        # So many misses at one question that the first look does not find enough questions.
        answers_once(teacher, maya, (9, other), *range(1, 6))
    page = teacher.opens(f"/students/{maya.id}/results")
    newest_first = [f"9 × {other}" for other in range(8, 1, -1)]

    assert missed_on(page) == newest_first[:5]
    assert missed_on(teacher.opens(page.select_one("#missed .onward a")["href"])) == newest_first


def test_released_addresses_show_what_they_did(teacher, maya, monkeypatch):
    monkeypatch.setattr("classroom.services.reports.misses.PER_PAGE", 1)
    monkeypatch.setattr("classroom.services.reports.replays.GAMES_PER_PAGE", 1)
    for other in (2, 3):
        answers_once(teacher, maya, (9, other), 1)
    report = f"/students/{maya.id}/results"
    games = [teacher.opens(f"{report}?games={page}").select('[aria-label="Games"] a') for page in (1, 2, 3)]

    assert missed_on(teacher.opens(f"{report}?page=2")) == ["9 × 2"]
    assert [len(each) for each in games] == [1, 1, 0]
    assert games[0] != games[1]
    assert all(
        teacher.opens(report).find(id=each) for each in ("habits", "missed", "games", "facts", "level")
    )


def test_typical_times_say_when_earlier_weeks_are_left_out(teacher, pupil, lesson, clock, monkeypatch):
    answers_once(teacher, pupil("Maya"), (2, 3), 6, ms=9000)
    clock(WEEK)
    teacher.signs_in()
    for ms in (1000, 2000, 6000):
        answers_once(teacher, pupil("Maya"), (2, 3), 6, ms=ms)

    def chart():
        card = teacher.opens("/students/1/games").find(id="times")
        return [words(each) for each in card.select("circle title")], "filter by dates" in words(card)

    assert chart() == (["9.0 s", "2.0 s"], False)
    assert words(teacher.opens("/students/1/results").find(id="typical-time")).endswith(": 2.0 s.")
    monkeypatch.setattr(one_student, "TIMED_CALCULATIONS", 3)
    assert chart() == (["2.0 s"], True)


def test_the_latest_check_comes_first_and_is_given_again_in_a_click(teacher, pupil):
    maya = pupil("Maya")
    assert "No answers yet" in words(teacher.opens(f"/students/{maya.id}/results"))
    for topic, right in (("sums-10", 9), ("take-10", 14)):
        checks.gives(teacher, topic, [maya])
        checks.takes(maya, right)
    page = teacher.opens(f"/students/{maya.id}/results")
    form = page.select_one("#checks form")
    teacher.presses(form["action"], **{each["name"]: each["value"] for each in form("input")})

    assert [words(each) for each in page.select("#checks p b")] == ["14 of 20", "9 of 20"]
    assert all(each.endswith("in a check") for each in missed_on(page))
    assert all("−" in each for each in checks.takes(maya))
    filtered = teacher.opens(f"/students/{maya.id}/results?operation=add")
    assert [words(each) for each in filtered.select("#checks p b")] == ["9 of 20"]


def test_the_grid_does_not_open_on_an_operation_that_is_beyond_their_level(app, teacher, pupil):
    teacher.starts()
    maya = pupil("Maya")
    maya.plays((6, 3), 9)
    teacher.starts("tables-6")
    maya.looks()
    maya.rolls(6, 4)
    maya.answers(25)

    def opens_on():
        return teacher.opens(f"/students/{maya.id}/results").select_one("[name=facts][checked]")["id"]

    assert opens_on() == "facts-multiply"
    put_at_level(app, teacher.room, maya, "doubles")
    assert opens_on() == "facts-add"


def test_help_is_counted_only_where_it_could_be_asked_for(teacher, maya):
    checks.gives(teacher, children=[maya])
    checks.takes(maya)
    assert not teacher.opens(f"/students/{maya.id}/results").select("#help")

    maya.plays((6, 3), 9)
    maya.rolls(4, 3)
    maya.does("help", reading=0)

    page = teacher.opens(f"/students/{maya.id}/results")
    assert words(page.select_one("#help")) == "In games, they asked for help on 1 of 2 calculations."
