"""A class's grade, and practice as one of its settings."""

import io

import pytest

from classroom.services.errors import Problem
from classroom.services.school import classes
from classroom.services.teaching import practice
from classroom.store.engine import writing
from tests.support.people import page_of


def settings_of(app, path):
    with app.app_context():
        room = classes.with_id(int(path.split("/")[2]))
        return room.grades, practice.is_on(room)


@pytest.mark.parametrize(
    ("sent", "grades"),
    [
        ({}, None),
        ({"grade": "0"}, (0, 0)),
        ({"grade": "1", "up_to_grade": "3"}, (1, 3)),
        ({"grade": "3", "up_to_grade": "1"}, (1, 3)),
        ({"up_to_grade": "4"}, (4, 4)),
    ],
)
def test_a_new_class_has_its_grade_and_practice_on(app, teacher, sent, grades):
    made = teacher.submits("/classes/new", name="Room 4", names="Nia New", **sent)

    assert settings_of(app, made.request.path) == (grades, True)


def test_the_grade_is_kept_while_she_checks_an_uploaded_list(app, teacher):
    file = (io.BytesIO(b"Nia New\nOmar Odd\n"), "names.txt")
    form = page_of(teacher.submits("/classes/new", name="Room 4", grade="0", file=file)).select_one(".roster")
    hidden = {each["name"]: each["value"] for each in form.select("[type=hidden]")}
    keep = [each["value"] for each in form.select("[name=keep]")]

    made = teacher.presses(form["action"], **hidden, keep=keep, do="add")

    assert settings_of(app, made.request.path) == ((0, 0), True)


def test_an_unknown_grade_is_refused_and_the_names_are_kept(teacher):
    page = page_of(teacher.submits("/classes/new", name="Room 4", names="Nia New", grade="9"))

    assert page.select("#grade-notes .error")
    assert "Nia New" in page.textarea.text


@pytest.mark.parametrize("grades", [(3, 1), (None, 2), (-1, 0), (5, 6)])
def test_impossible_grades_cannot_be_stored(app, cast, grades):
    with app.test_request_context(), pytest.raises(Problem):
        classes.set_grades(classes.with_id(cast.room.id), *grades)


def test_settings_that_do_not_mention_the_grade_or_practice_keep_them(app, teacher):
    path = f"{teacher.class_page}/settings"
    assert settings_of(app, path) == (None, False)
    teacher.submits(path, name="Room 3", grade="1", up_to_grade="2", practice="on")

    teacher.submits(path, name="Room 33", language="en", way_in="name")
    assert settings_of(app, path) == ((1, 2), True)

    teacher.submits(path, name="Room 33", grade="", up_to_grade="")
    assert settings_of(app, path) == (None, True)


@pytest.mark.parametrize(
    ("before", "sent", "after"),
    [
        ((0, 1), {"children": "same"}, (1, 2)),
        ((4, 5), {"children": "same"}, (5, 5)),
        ((2, 2), {"children": "same", "grade": "2"}, (3, 3)),
        ((None, None), {"children": "same"}, None),
        ((2, 3), {"children": "new"}, (2, 3)),
        ((2, 2), {"children": "new", "grade": "4"}, (4, 4)),
    ],
)
def test_next_year_the_same_children_go_up_with_practice_and_no_hold(app, teacher, cast, before, sent, after):
    with app.app_context(), writing():
        room = classes.with_id(cast.room.id)
        classes.set_grades(room, *before)
        room.highest_level = "doubles"

    made = teacher.submits(f"{teacher.class_page}/next-year", name="Room 4", **sent)

    assert settings_of(app, made.request.path) == (after, True)
    with app.app_context():
        assert classes.with_id(int(made.request.path.split("/")[2])).highest_level is None
