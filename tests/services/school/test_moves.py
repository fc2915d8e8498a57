"""Work belongs to the class in which it was done, and to the child who is credited with it."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from classroom.app import Settings, close_app, create_app
from tests.store.test_stored import STORED
from tests.support.people import TeacherAtDesk, ids_in, words

DAYS = 86400


def desk_of(teacher, class_page):
    desk = TeacherAtDesk(teacher.app, teacher.room).signs_in()
    desk.class_page = class_page
    return desk


@pytest.fixture
def second_class(teacher):
    """The same teacher, at the desk of another class of hers."""
    return desk_of(teacher, teacher.submits("/classes/new", name="Room 4", names="Maya Mock").request.path)


def moves(teacher, child, to):
    return teacher.presses(f"/students/{child.id}/move", to=to.class_page.split("/")[-1])


def reports_of(desk, *lessons):
    for tab in ("/standards", "/families", "/lessons"):
        desk.opens(desk.class_page + tab)
    leads = [words(desk.opens(path).select_one(".lead")) for path in (f"{desk.class_page}/results", *lessons)]
    return leads, [desk.exports(what) for what in ("tries", "games", "students")]


def lead_of(desk, child):
    return words(desk.opens(f"/students/{child.id}/results").select_one(".lead"))


def test_a_move_changes_nothing_in_the_old_class_and_the_childs_page_spans_both(
    teacher, second_class, lesson, maya, ben, pupil
):
    stars = maya.finishes_with_43()["stars"]
    ben.plays((6, 3), 9)
    before = reports_of(teacher, f"{lesson}/summary")

    moves(teacher, maya, second_class)

    assert reports_of(teacher, f"{lesson}/summary") == before
    assert (second_class.exports("tries"), maya.get("/api/play").status_code) == ([], 401)
    assert "Maya" not in words(teacher.opens(lesson))
    assert (bool(pupil("Maya")["level"]), pupil("Maya")["player"]["label"]) == (True, "Maya Ma.")
    second_class.starts()
    assert (pupil("Maya")["stars"], pupil("Maya")["best"]) == (stars, 43)
    pupil("Maya").plays((6, 3), 9)
    assert (second_class.accuracy(maya), reports_of(teacher, f"{lesson}/summary")) == ((1, 1), before)
    assert "3 of 3" in lead_of(teacher, maya)
    in_that_lesson = teacher.opens(f"/students/{maya.id}/results?lesson={lesson.split('/')[-1]}")
    assert "2 of 2" in words(in_that_lesson.select_one(".lead"))
    teacher.opens(f"/students/{maya.id}/games/1")


def test_last_years_class_keeps_every_report_when_its_children_go_on(teacher, lesson, maya):
    maya.finishes_with_43()
    before = reports_of(teacher, f"{lesson}/summary")

    following = teacher.submits(f"{teacher.class_page}/next-year", name="Room 4", children="same")

    assert reports_of(teacher, f"{lesson}/summary") == before
    assert desk_of(teacher, following.request.path).exports("tries") == []
    assert "No students yet" not in words(teacher.opens(teacher.class_page))
    assert "It has no students now" in teacher.presses(f"{teacher.class_page}/restore").text
    assert len(teacher.opens(teacher.class_page).select("#former form")) == 5


def test_deleting_the_old_class_takes_its_lessons_and_says_whose_work_goes(
    teacher, second_class, lesson, maya, pupil
):
    maya.finishes_with_43()
    moves(teacher, maya, second_class)
    second_class.starts()
    again = pupil("Maya")

    assert "done here by 1 child who has moved" in words(teacher.opens(f"{teacher.class_page}/delete"))
    assert [words(each) for each in teacher.opens(f"{second_class.class_page}/delete").select("main li")][
        -3:
    ] == [
        "Their work in Room 3, whose results will change",
        "1 finished game",
        "All their answers, including 2 calculations",
    ]
    teacher.presses(f"{teacher.class_page}/delete")

    assert teacher.get(f"{lesson}/summary").status_code == 404
    held = second_class.opens(f"{second_class.class_page}/lessons").select("tbody th a")
    assert [words(each) for each in held if words(each) != "Practice"] == ["The classic · Solo"]
    assert (again.polls()["stars"], again["best"]) == (0, None)


def test_answers_given_under_another_name_stay_in_that_class_and_on_the_givers_page(
    teacher, second_class, lesson, maya, children
):
    ben = children[1]
    maya.finishes_with_43()
    teacher.presses(f"{lesson}/students/{maya.id}/sign-ins/1", really=ben.id)

    moves(teacher, ben, second_class)

    assert (teacher.accuracy(ben), second_class.accuracy(ben)) == ((2, 2), (0, 0))
    assert "2 of 2" in lead_of(teacher, ben)


def test_a_child_cannot_be_moved_into_a_strangers_class(teacher, other_teacher, children):
    moves(teacher, children[0], other_teacher)

    assert len(other_teacher.exports("students")) == 1


@pytest.fixture
def taken(teacher, other_teacher, lesson, maya):
    """A co-teacher has moved Maya into her own class."""
    maya.plays((6, 3), 9)
    teacher.presses(f"{teacher.class_page}/co-teachers", email=other_teacher.room.email)
    moves(other_teacher, maya, other_teacher)
    return f"{teacher.class_page}/former/{maya.id}/return"


def test_the_owner_is_told_of_a_colleagues_move_and_undoes_it(teacher, other_teacher, taken, maya, pupil):
    notice = teacher.opens("/classes").select_one("[data-moved-child]")
    assert "Test Teacher moved Maya Madeup out of Room 3" in words(notice)
    assert other_teacher.opens("/classes").select("[data-moved-child]") == []

    for _double_click in range(2):
        assert "is back in this class" in teacher.presses(notice.form["action"]).text

    assert (pupil("Maya")["phase"], teacher.accuracy(maya)) == ("roll", (1, 1))
    assert [row["student"] for row in other_teacher.exports("students")] == ["Olive Other"]
    assert teacher.opens("/classes").select("[data-moved-child]") == []


def test_she_sees_only_what_a_former_student_did_with_her_and_cannot_take_them_back_for_ever(
    teacher, other_teacher, taken, maya, pupil, clock
):
    other_teacher.starts()
    pupil("Maya").plays((6, 3), 9)

    assert ("1 of 1" in lead_of(teacher, maya), "2 of 2" in lead_of(other_teacher, maya)) == (True, True)
    for path in ("", "/games/2", "/records.zip", "/delete", "/merge"):
        assert teacher.get(f"/students/{maya.id}{path}").status_code == 404
    clock(31 * DAYS)
    assert teacher.signs_in().presses(taken).status_code == 404


def test_merging_gives_one_record_the_work_of_both_each_in_its_own_class(teacher, second_class, lesson, maya):
    stars = maya.finishes_with_43()["stars"]
    kept = int(second_class.exports("students")[0]["student_id"])

    asked = teacher.opens(f"/students/{maya.id}/merge?into={kept}")
    assert "Maya Mock (Room 4) gets the answers to 5 questions" in words(asked)
    teacher.presses(f"/students/{maya.id}/merge", into=kept)

    assert [(row["student_id"], row["score"]) for row in teacher.exports("games")] == [(str(kept), "43")]
    assert (second_class.exports("tries"), maya.get(maya.child.link).status_code) == ([], 404)
    assert f"Certificate: {stars} stars" in words(teacher.opens(f"/students/{kept}/results"))
    assert len(teacher.opens(f"/students/{kept}/games/1").select(".replay > li")) == 2


@pytest.mark.parametrize("winner_goes", [True, False])
def test_two_records_that_were_in_one_match_become_one_player(table, teacher, winner_goes):
    maya, ben, cleo = table("round", 3, group_size=3)
    maya.shuts_the_box()
    for each in (ben, cleo):
        each.finishes_with_43()
    gone, kept = (maya, ben) if winner_goes else (ben, maya)
    assert "may be different children" in words(teacher.opens(f"/students/{gone.id}/merge?into={kept.id}"))

    teacher.presses(f"/students/{gone.id}/merge", into=kept.id)

    assert f"{kept['player']['label']} won" in words(teacher.opens(f"{table.lesson}/summary"))
    assert teacher.accuracy(kept) == (6, 6)
    kept.looks()
    assert kept.finishes_with_43()["phase"] == "over"
    assert set(ids_in(kept.does("again"))) == {kept.id, cleo.id}


def test_a_record_is_merged_into_none_but_another_of_hers(teacher, children, cast):
    for into in (children[0].id, cast.children["Olive"].id, ""):
        assert "Choose one of these" in teacher.presses(f"/students/{children[0].id}/merge", into=into).text

    assert len(teacher.exports("students")) == 5


@pytest.mark.sqlite
def test_children_who_were_moved_under_the_release_get_their_old_classs_reports_back(tmp_path, cast):
    def reports(folder, *statements):
        folder.mkdir()
        (file := folder / "classroom.sqlite3").write_bytes(
            gzip.decompress((STORED / "0002.sqlite3.gz").read_bytes())
        )
        with closing(sqlite3.connect(file)) as database:
            database.executescript(";".join(statements))
        app = create_app(Settings(folder))
        desk = TeacherAtDesk(app, cast.room).signs_in()
        found = reports_of(desk, "/lessons/1/summary"), desk_of(desk, "/classes/3").exports("tries")
        close_app(app)
        return found

    # Ben played, and Cleo is credited with what was played as Maya.
    moved = (
        "UPDATE students SET class_id = 3 WHERE id IN (2, 3)",
        "DELETE FROM members WHERE student_id IN (2, 3)",
    )

    assert reports(tmp_path / "moved", *moved) == reports(tmp_path / "stayed")
