import pytest

from tests.support.people import Visitor, page_of, words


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


@pytest.mark.parametrize(("who", "students", "tries"), [("new", 0, 0), ("same", 5, 0)])
def test_next_years_class_has_the_same_settings_and_teachers(
    teacher, other_teacher, maya, who, students, tries
):
    maya.plays((6, 3), 9)
    teacher.submits(f"{teacher.class_page}/settings", name="Room 3", way_in="name", language="es")
    teacher.presses(f"{teacher.class_page}/co-teachers", email=other_teacher.room.email)

    reply = teacher.submits(f"{teacher.class_page}/next-year", name="Room 3 again", children=who)

    other_teacher.class_page = reply.request.path
    settings = other_teacher.opens(f"{reply.request.path}/settings")
    assert [each["value"] for each in settings.select("[checked], [selected]")] == [
        "es",
        "",
        "",
        "name",
        "on",
    ]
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
