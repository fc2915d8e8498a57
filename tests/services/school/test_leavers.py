"""A child who leaves the school goes off the lists, and none of their work is lost."""

from random import Random

from tests.support import checks
from tests.support.bot import Bot
from tests.support.people import Visitor, words


def leaves(teacher, child):
    return teacher.presses(f"/students/{child.id}/left")


def archived(teacher):
    return [words(each) for each in teacher.opens("/classes").select("#archived a")]


def test_they_are_off_the_lists_and_their_work_stays(app, cast, teacher, maya, ben):
    for each in (maya, ben):
        each.plays((6, 3), 9)

    assert "Maya Madeup is off the class list" in leaves(teacher, maya).text

    assert "Maya" not in words(Visitor(app).opens(f"/join/{cast.room.code}"))
    assert Visitor(app).get(maya.child.link).status_code == 404
    assert maya.get("/api/play").status_code == 401
    assert "Maya" not in words(teacher.opens("/classes"))
    assert teacher.accuracy(maya) == (1, 1)
    assert "Maya" not in words(teacher.opens(f"{teacher.class_page}/families"))
    assert "Maya answered 2 questions" in words(
        teacher.opens(f"{teacher.class_page}/families?student={maya.id}")
    )


def test_leavers_share_one_archived_class_even_after_a_double_click(teacher, children):
    for child in (children[0], children[0], children[1]):
        leaves(teacher, child)

    assert archived(teacher) == ["Children who left Room 3"]
    page = teacher.opens(teacher.opens("/classes").select_one("#archived a")["href"])
    assert "Start a lesson" not in words(page)
    assert len(page.select("#leavers .listed")) == 2


def test_one_who_comes_back_plays_with_the_same_card(teacher, maya, pupil):
    maya.plays((6, 3), 9)
    leaves(teacher, maya)

    teacher.presses(teacher.opens(teacher.class_page).select_one("#former form")["action"])

    back = pupil("Maya")
    back.rolls(4, 4)
    back.answers(8)
    assert teacher.accuracy(maya) == (2, 2)
    assert archived(teacher) == []


def test_the_others_who_left_stay_when_one_comes_back(teacher, children):
    for child in children[:2]:
        leaves(teacher, child)

    teacher.presses(teacher.opens(teacher.class_page).select_one("#former form")["action"])

    assert archived(teacher) == ["Children who left Room 3"]


def test_only_the_real_class_is_offered_a_next_year(teacher, maya):
    leaves(teacher, maya)
    teacher.presses(f"{teacher.class_page}/archive")

    offers = teacher.opens("/classes").select("#archived a[href*='next-year']")
    assert [each["href"] for each in offers] == [f"{teacher.class_page}/next-year"]


def test_a_co_teacher_still_reaches_a_child_who_has_left(teacher, other_teacher, children):
    teacher.presses(f"{teacher.class_page}/co-teachers", email=other_teacher.room.email)

    leaves(teacher, children[0])

    assert archived(other_teacher) == ["Children who left Room 3"]


def test_a_co_teacher_gains_and_loses_the_leavers_with_the_class(teacher, other_teacher, children):
    leaves(teacher, children[0])
    report = f"/students/{children[0].id}/results"

    teacher.presses(f"{teacher.class_page}/co-teachers", email=other_teacher.room.email)
    assert archived(other_teacher) == ["Children who left Room 3"]
    assert other_teacher.get(report).status_code == 200

    teacher.presses(f"{teacher.class_page}/co-teachers/2/remove")
    assert archived(other_teacher) == []
    assert other_teacher.get(report).status_code == 404


def test_they_are_handed_over_with_the_class(teacher, other_teacher, children):
    leaves(teacher, children[0])
    assert "Children who left" not in words(teacher.opens("/school/classes"))

    teacher.presses(f"/school{teacher.class_page}/teacher", teacher=2)

    assert archived(other_teacher) == ["Children who left Room 3"]
    assert teacher.get(f"/students/{children[0].id}/results").status_code == 404


def test_they_go_to_the_heir_when_their_teachers_account_goes(teacher, other_teacher, children):
    leaves(teacher, children[0])
    teacher.presses(f"/school{teacher.class_page}/teacher", teacher=2)

    teacher.presses("/teachers/2/delete")

    assert archived(teacher) == ["Children who left Room 3"]


def test_a_renamed_class_keeps_its_one_class_of_leavers(teacher, children):
    leaves(teacher, children[0])
    teacher.submits(f"{teacher.class_page}/settings", name="Room 33")

    leaves(teacher, children[1])

    assert archived(teacher) == ["Children who left Room 3"]


def test_deleting_the_class_deletes_its_leavers_and_says_so(teacher, maya, children):
    maya.plays((6, 3), 9)
    leaves(teacher, maya)
    elsewhere = teacher.is_led_to("/classes/new", name="Room 4")
    teacher.presses(f"/students/{children[1].id}/move", to=elsewhere.rpartition("/")[2])

    going = [words(each) for each in teacher.opens(f"{teacher.class_page}/delete").select("main li")]
    teacher.presses(f"{teacher.class_page}/delete")

    assert going[:4] == [
        "3 students",
        "1 child who has left the school",
        "1 lesson",
        "All that was done here by 1 child who has moved to another class, with the stars that it earned",
    ]
    assert not any("Their work in" in each for each in going)
    assert archived(teacher) == []
    assert teacher.get(f"/students/{maya.id}").status_code == 404
    assert teacher.get(f"/students/{children[1].id}").status_code == 200


def test_deleting_a_class_counts_calculations_as_results_does_and_practice_as_no_lesson(teacher, pupil):
    teacher.turns_practice("on")
    maya = pupil("Maya")
    Bot(maya, Random(1)).plays_games(1)

    going = [words(each) for each in teacher.opens(f"{teacher.class_page}/delete").select("main li")]

    calculations = f"All their answers, including {teacher.accuracy(maya)[1]} calculations"
    assert going == ["5 students", "1 finished game", calculations]


def test_deleting_the_leavers_names_them_and_counts_what_they_did_in_the_class(teacher, maya, ben):
    maya.finishes_with_43()
    ben.plays((6, 3), 9)
    leaves(teacher, maya)
    waiting = teacher.opens("/classes").select_one("#archived a")["href"]

    page = teacher.opens(f"{waiting}/delete").main

    assert words(page.h1) == "Delete these children for good?"
    assert [words(each) for each in page("li")] == [
        "Maya Madeup",
        "Their work in Room 3, whose results will change",
        "1 finished game",
        "All their answers, including 2 calculations",
    ]


def test_a_leavers_own_page_speaks_of_no_archived_class(teacher, maya):
    leaves(teacher, maya)
    page = words(teacher.opens(f"/students/{maya.id}").main)

    assert ("They have left the school, so their card does not work." in page, "archived" in page) == (
        True,
        False,
    )


def test_their_class_offers_only_to_move_one_back_or_delete_them(teacher, maya):
    leaves(teacher, maya)
    home = teacher.opens("/classes").select_one("#archived")
    assert home.select("form") == []
    waiting = home.a["href"]

    for path in (waiting, f"{waiting}/settings"):
        page = teacher.opens(path).main
        assert [each["action"] for each in page("form")] == [f"{teacher.class_page}/former/{maya.id}/return"]
        assert page.select(f'a[href="{waiting}/delete"]')


def test_once_their_class_is_archived_they_can_be_moved_to_another(teacher, maya):
    leaves(teacher, maya)
    following = teacher.is_led_to(f"{teacher.class_page}/next-year", name="Room 4", children="same")

    page = teacher.opens(teacher.opens("/classes").select_one("#archived a")["href"])
    form = teacher.opens(page.select_one("#leavers .button")["href"]).select_one("[action$='/move']")
    teacher.presses(form["action"], to=following.rpartition("/")[2])

    assert "Maya Madeup" in words(teacher.opens(following).table)


def test_figures_that_hold_a_leavers_work_say_so(teacher, lesson, maya, ben):
    maya.plays((6, 3), 9)
    ben.plays((6, 3), 9)
    who = "of 1 child who has left the class."
    assert who not in words(teacher.opens("/classes")) + words(teacher.opens(lesson))

    leaves(teacher, maya)

    home = teacher.opens("/classes")
    assert [words(each) for each in home.select(".went dd")] == ["1 of 4", "2 of 2", "0"]
    assert words(home.select_one("[data-also-counted]")) == f"The answers and games include those {who}"
    assert words(teacher.opens(lesson).select_one("#summary")).endswith(
        f"2 of 2 calculations. That includes the answers {who}"
    )


def test_each_table_marks_a_leaver_and_their_own_page_says_so(teacher, lesson, maya, ben):
    checks.gives(teacher)
    for each in (maya, ben):
        checks.takes(each)
        each.plays((6, 3), 9)

    leaves(teacher, maya)

    for path in (f"{teacher.class_page}/results", f"{teacher.class_page}/checks", f"{lesson}/summary"):
        names = [words(each) for each in teacher.opens(path).select("tbody th")]
        assert [each for each in names if "has left" in each] == ["Maya Madeup has left"], path
    notices = [teacher.opens(f"/students/{each.id}/results").select("#has-left") for each in (maya, ben)]
    assert [list(map(words, each)) for each in notices] == [
        ["Maya has left the school. This is what they did before."],
        [],
    ]
