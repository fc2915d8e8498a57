"""Whatever derives from a sign-in's tries follows a correction. Maya's sign-in is the first."""

import pytest

from tests.support.people import SHUTTING_ROLLS, words


def corrects(teacher, lesson, child, really, sign_in=1):
    teacher.presses(f"{lesson}/students/{child.id}/sign-ins/{sign_in}", really=getattr(really, "id", really))


def test_a_win_its_podium_and_its_goal_go_to_the_child_who_played(table, teacher, pupil, children):
    maya, ben = table("round", goal=30)
    maya.shuts_the_box()
    ben.finishes_with_43()
    teacher.presses(f"{table.lesson}/podium", shown="yes")

    corrects(teacher, table.lesson, maya, children[2])

    summary = words(teacher.opens(f"{table.lesson}/summary"))
    assert ("Did not play: Maya Madeup." in summary, "Cleo won" in summary, "Maya won" in summary) == (
        True,
        True,
        False,
    )
    assert words(teacher.opens(f"{table.lesson}/projector").select_one(".podium")) == "Cleo 1 win"
    result = ben.looks()["match"]
    assert [each["label"] for each in result["players"] if each["id"] in result["winners"]] == ["Cleo"]
    told = [(each["goal"]["done"], each["phase"], each["best"]) for each in (pupil("Maya"), pupil("Cleo"))]
    assert told == [(0, "roll", None), (8, "roll", 0)]


def test_a_duel_that_ended_on_the_rivals_tablet_follows_the_correction_too(table, teacher, children):
    maya, ben = table("duel")
    maya.gets_stuck()
    ben.looks()
    ben.plays((1, 1), 2)

    corrects(teacher, table.lesson, maya, children[2])

    assert {row["student"] for row in teacher.exports("games")} == {"Ben Bogus", "Cleo Contrived"}


@pytest.mark.parametrize("kind", ["lesson", "homework"])
def test_the_board_in_hand_goes_to_the_child_who_was_playing_it(teacher, pupil, children, kind):
    lesson = teacher.starts() if kind == "lesson" else teacher.sets_homework("classic")
    maya = pupil("Maya")
    maya.plays((6, 3), 9)
    maya.rolls(1, 1)

    corrects(teacher, lesson, maya, children[2])

    cleo = pupil("Cleo")
    assert (len(pupil("Maya")["open"]), cleo["open"]) == (9, list(range(1, 9)))
    cleo.gets_stuck()
    cleo.does("tally", value=34)
    assert [(row["student"], row["score"]) for row in teacher.exports("games")] == [("Cleo Contrived", "34")]


def test_a_correction_covers_one_lesson_of_a_sign_in(teacher, lesson, maya, children):
    maya.finishes_with_43()
    second = teacher.starts()
    maya.looks()
    maya.rolls(6, 3)
    maya.answers(9)
    assert "1 answer since" in words(teacher.opens(f"{second}/students/{maya.id}"))

    corrects(teacher, second, maya, children[1])
    assert (teacher.accuracy(maya), teacher.accuracy(children[1])) == ((2, 2), (1, 1))
    corrects(teacher, lesson, maya, "nobody")
    assert (teacher.accuracy(maya), teacher.accuracy(children[1])) == ((0, 0), (1, 1))


def test_homework_is_no_longer_done_for_a_child_whose_answers_were_anothers(teacher, pupil, children):
    first = teacher.sets_homework("classic", days=1, goal=2)
    teacher.sets_homework("sums-5", days=2)
    maya = pupil("Maya")
    maya.finishes_with_43()

    corrects(teacher, first, maya, children[1])

    assert (len(pupil("Maya")["tiles"]), len(pupil("Ben")["tiles"])) == (9, 4)


def test_a_teams_game_is_one_game_and_one_box_to_the_class_and_each_members_own(teacher, pupil, children):
    lesson = teacher.groups("together", children[:3], children[3:], group_size=3)
    for team in (["Maya", "Ben", "Cleo"], ["Dev", "Eli"]):
        pupils = [pupil(name) for name in team]
        for dice, tiles in SHUTTING_ROLLS:
            next(each for each in pupils if each.looks()["phase"] == "roll").plays(dice, *tiles)

    assert words(teacher.opens(f"{lesson}/projector").find(id="boxes-shut")) == "2 boxes shut"
    assert words(teacher.opens(f"{teacher.class_page}/results").select("tfoot td")[-4]) == "2"
    assert [(row["games"], row["boxes_shut"]) for row in teacher.exports("students")] == [("1", "1")] * 5
