import pytest

from tests.support.people import TeacherAtDesk, Visitor, page_of, words


@pytest.fixture
def second_class(app, teacher):
    """The same teacher, at the desk of another class of hers."""
    desk = TeacherAtDesk(app, teacher.room).signs_in()
    desk.class_page = desk.submits("/classes/new", name="Room 4", names="Maya Mock").request.path
    return desk


def moves(teacher, child, to):
    return teacher.presses(f"/students/{child.id}/move", to=to.class_page.split("/")[-1])


def opens_every_report(desk, *more):
    for path in (
        *(desk.class_page + tab for tab in ("/results", "/standards", "/families", "/lessons")),
        *more,
    ):
        desk.opens(path)


def test_a_child_moves_with_their_history_and_their_card(teacher, second_class, lesson, maya, ben, pupil):
    maya.finishes_with_43()
    ben.plays((6, 3), 9)
    history = [row for row in teacher.exports("tries") if row["student"] == "Maya Madeup"]

    moves(teacher, maya, second_class)

    assert second_class.exports("tries") == history
    assert {row["student"] for row in teacher.exports("tries")} == {"Ben Bogus"}
    assert "Maya" not in words(teacher.opens(f"{lesson}/summary")) + words(teacher.opens(lesson))
    assert "The classic" in words(second_class.opens(f"/students/{maya.id}/results"))
    assert maya.get("/api/play").status_code == 401
    assert (pupil("Maya")["why"], pupil("Maya")["player"]["label"]) == ("no-lesson", "Maya Ma.")
    opens_every_report(second_class, f"/students/{maya.id}/games/1")
    opens_every_report(teacher)


def test_a_moved_childs_history_outlives_their_old_class(teacher, second_class, lesson, maya):
    maya.finishes_with_43()
    moves(teacher, maya, second_class)
    before = second_class.exports("tries"), second_class.exports("games")

    teacher.presses(f"{teacher.class_page}/delete")

    assert (second_class.exports("tries"), second_class.exports("games")) == before
    assert "Lesson running" not in words(second_class.opens("/classes"))
    opens_every_report(second_class, f"{lesson}/summary")


def test_answers_given_under_another_name_follow_the_child_who_gave_them(
    teacher, second_class, lesson, maya, cast
):
    ben = cast.children["Ben"]
    maya.finishes_with_43()
    teacher.presses(f"{lesson}/students/{maya.id}/sign-ins/1", really=ben.id)

    moves(teacher, ben, second_class)

    assert (teacher.exports("tries"), second_class.accuracy(ben)) == ([], (2, 2))
    opens_every_report(second_class, f"/students/{ben.id}/results")


def test_a_child_cannot_be_moved_into_a_strangers_class(teacher, other_teacher, children):
    moves(teacher, children[0], other_teacher)

    assert len(other_teacher.exports("students")) == 1


def test_an_archived_class_keeps_its_reports_and_lets_nobody_in_until_it_is_back(app, teacher, maya):
    maya.plays((6, 3), 9)
    home = page_of(teacher.presses(f"{teacher.class_page}/archive"))

    assert "Room 3" in words(home.find(id="archived"))
    assert teacher.accuracy(maya) == (1, 1)
    assert (maya.get("/api/play").status_code, Visitor(app).get(maya.child.link).status_code) == (401, 404)
    assert "No class has that code" in words(Visitor(app).opens(f"/join/{teacher.room.code}"))
    assert "This class is archived" in teacher.presses(f"{teacher.class_page}/lessons/again").text

    teacher.presses(f"{teacher.class_page}/restore")
    assert Visitor(app).get(maya.child.link).location == "/play"


@pytest.mark.parametrize(("who", "students", "tries"), [("new", 0, 0), ("same", 5, 2)])
def test_next_years_class_has_the_same_settings_and_teachers(
    teacher, other_teacher, maya, who, students, tries
):
    maya.plays((6, 3), 9)
    teacher.submits(f"{teacher.class_page}/settings", name="Room 3", way_in="name", language="es")
    teacher.presses(f"{teacher.class_page}/co-teachers", email=other_teacher.room.email)

    reply = teacher.submits(f"{teacher.class_page}/next-year", name="Room 3 again", children=who)

    other_teacher.class_page = reply.request.path
    settings = other_teacher.opens(f"{reply.request.path}/settings")
    assert [each["value"] for each in settings.select("[checked], [selected]")] == ["es", "name"]
    assert (len(other_teacher.exports("students")), len(other_teacher.exports("tries"))) == (students, tries)
    assert words(teacher.opens("/classes").select_one("#archived a")) == "Room 3"


def test_a_co_teacher_runs_the_class_but_neither_shares_nor_deletes_it(teacher, other_teacher, children):
    share = f"{teacher.class_page}/co-teachers"
    assert "Nobody here has that email" in teacher.presses(share, email="nobody@example.com").text
    teacher.presses(share, email=other_teacher.room.email.upper())
    assert "already teaches" in teacher.presses(share, email=other_teacher.room.email).text

    other_teacher.class_page = teacher.class_page
    other_teacher.ends(other_teacher.starts())
    other_teacher.opens(f"/students/{children[0].id}/results")
    for path in (share, f"{teacher.class_page}/delete", f"{share}/1/remove"):
        assert other_teacher.presses(path, email=teacher.room.email).status_code == 404

    teacher.presses(f"{share}/2/remove")
    assert other_teacher.get(teacher.class_page).status_code == 404


def test_a_removed_teachers_class_goes_to_the_administrator(teacher, other_teacher):
    assert other_teacher.presses("/teachers/2/delete").status_code == 404
    assert teacher.presses("/teachers/1/delete").status_code == 404
    assert "Room 9 goes to" in words(teacher.opens("/teachers/2/delete"))

    teacher.presses("/teachers/2/delete")

    assert other_teacher.get("/classes").status_code == 302
    assert "Olive Other" in words(teacher.opens(other_teacher.class_page))


def test_one_childs_help_can_be_given_to_the_whole_class(teacher, children):
    def help_of(child):
        return [
            each["value"]
            for each in teacher.opens(f"/students/{child.id}").select("[name=supports][checked]")
        ]

    teacher.submits(f"/students/{children[0].id}", first="Maya", supports=["numerals", "read-aloud"])
    assert (help_of(children[0]), help_of(children[1])) == (["read-aloud", "numerals"], [])

    teacher.submits(f"/students/{children[0].id}", first="Maya", supports="sounds", for_class="")
    assert help_of(children[1]) == ["sounds"]

    teacher.submits(f"/students/{children[2].id}", first="Cleo", supports=["high-contrast", "sounds"])
    teacher.submits(f"/students/{children[0].id}", first="Maya", supports="tile-dots", for_class="")
    assert help_of(children[2]) == ["tile-dots", "high-contrast"]
    assert "Dots on the tiles, High contrast" in words(teacher.opens(teacher.class_page).table)


def test_last_years_lesson_says_where_its_answers_went(teacher, lesson, maya):
    maya.plays((6, 3), 9)
    teacher.submits(f"{teacher.class_page}/next-year", name="Room 4", children="same")

    summary = words(teacher.opens(f"{lesson}/summary"))

    assert "1 child has since moved to another class" in summary
    assert "Nobody answered" not in summary
