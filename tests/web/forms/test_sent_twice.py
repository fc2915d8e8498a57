"""A double click, a slow reply or Back sends a form again."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from classroom.services.identity import sent_forms
from classroom.services.school import classes
from classroom.store.db import db
from classroom.store.models import SchoolClass, SentForm
from tests.security.site import stored
from tests.support.forms import OpenForm, errors_in, notice_in
from tests.support.people import page_of, words


def class_names(app):
    with app.app_context():
        return list(db.session.scalars(select(SchoolClass.name).order_by(SchoolClass.id)))[2:]


@pytest.mark.parametrize(
    ("path", "button", "typed"),
    [
        ("/classes/new", "Make the class", {"name": "Room 4", "names": "Pat Pretend"}),
        ("/classes/1", "Add students", {"names": "Pat Pretend"}),
        ("/classes/1/next-year", "Make the class", {"name": "Room 4", "children": "same"}),
        ("/classes/1/lessons/new", "Start the lesson", {}),
        ("/classes/1/homework/new", "Set the homework", {}),
        ("/classes/1/settings", "Change the code", {}),
        ("/classes/1/delete", "Delete for good", {}),
        ("/students/1", "Make a new card", {}),
        ("/students/1/delete", "Delete for good", {}),
        ("/variants/new", "Save variant", {}),
        ("/account", "Invite a colleague", {}),
        ("/account", "Make a reset link", {}),
    ],
)
def test_a_second_send_changes_nothing_and_leads_where_the_first_did(app, teacher, path, button, typed):
    form, before = OpenForm.at(teacher, path, button), stored(app)
    first = form.sends(**typed)
    after_one = stored(app)

    second = form.sends()

    assert {name for name in before if before[name] != after_one[name]} > {"sent_forms"}
    assert stored(app) == after_one
    assert (second.status_code, second.request.url) == (200, first.request.url)
    assert "sent already" in notice_in(second)


def test_a_checked_class_list_makes_one_class(app, teacher):
    preview = OpenForm.at(teacher, "/classes/new", "Make the class").sends(
        name="Room 4", names="Name\nPretend, Pat"
    )
    form = OpenForm(teacher, preview, "Make the class")

    form.sends()
    form.sends()

    assert form.action.endswith("/list")
    assert class_names(app) == ["Room 4"]


def test_a_send_that_overtakes_the_first_waits_for_it(app, teacher, monkeypatch):
    form = OpenForm.at(teacher, "/classes/new", "Make the class")
    is_saving, is_waiting, create = threading.Event(), threading.Event(), classes.create

    def slowly(*arguments, **options):
        is_saving.set()
        assert is_waiting.wait(30)
        return create(*arguments, **options)

    monkeypatch.setattr(classes, "create", slowly)
    monkeypatch.setattr(
        sent_forms, "time", SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: is_waiting.set())
    )
    other = app.test_client()
    other.set_cookie("classroom", teacher.client.get_cookie("classroom").value)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(form.sends, name="Room 4")
        assert is_saving.wait(30)
        second = other.post(form.action, data=form.entries)

    assert second.location == first.result().request.path
    assert class_names(app) == ["Room 4"]


def test_a_send_whose_end_is_unknown_is_not_done_again(app, teacher, monkeypatch):
    monkeypatch.setattr(sent_forms, "finish", lambda *_: None)
    monkeypatch.setattr(sent_forms, "SECONDS_TO_WAIT", 0)
    form = OpenForm.at(teacher, "/classes/new", "Make the class")
    form.sends(name="Room 4")

    second = form.sends()

    assert second.status_code == 409
    assert "check whether it worked" in second.text
    assert class_names(app) == ["Room 4"]


def test_a_form_that_failed_can_be_sent_again(app, teacher, monkeypatch):
    form = OpenForm.at(teacher, "/classes/new", "Make the class")
    with monkeypatch.context() as patch:
        patch.setattr(classes, "create", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            form.sends(name="Room 4")

    form.sends()

    assert class_names(app) == ["Room 4"]


def test_a_refused_form_is_refused_again(teacher):
    form = OpenForm.at(teacher, "/classes/new", "Make the class")

    assert errors_in(form.sends()) == errors_in(form.sends()) == ["Give the class a name, such as Room 12."]


def test_other_entries_or_a_fresh_page_or_no_key_make_another_class(app, teacher):
    form = OpenForm.at(teacher, "/classes/new", "Make the class")
    form.sends(name="Room 4")
    form.sends(name="Room 5")
    OpenForm.at(teacher, "/classes/new", "Make the class").sends(name="Room 5")
    for _ in range(2):
        teacher.submits("/classes/new", name="Room 6")

    assert class_names(app) == ["Room 4", "Room 5", "Room 5", "Room 6", "Room 6"]


def test_a_sent_form_is_forgotten_after_a_day(app, teacher, clock):
    OpenForm.at(teacher, "/classes/new", "Make the class").sends(name="Room 4")
    clock(25 * 3600)
    latest = OpenForm.at(teacher, "/classes/new", "Make the class").sends(name="Room 5")

    with app.app_context():
        assert list(db.session.scalars(select(SentForm.led_to))) == [latest.request.path]


def test_a_class_has_one_next_year_whichever_page_asks(app, teacher):
    left_open = OpenForm.at(teacher, "/classes/1/next-year", "Make the class")
    made = teacher.submits("/classes/1/next-year", name="Room 4", children="same").request.path

    refused = left_open.sends(name="Room 5")

    assert errors_in(refused) == ["Next year’s class has been started already, so no other was made."]
    assert page_of(refused).select_one("#started a")["href"] == made
    assert "started already" in words(teacher.opens("/classes/1/next-year").select_one("#started"))
    assert class_names(app) == ["Room 4"]


@pytest.mark.parametrize("undoing", ["/classes/1/restore", "/classes/3/delete"])
def test_next_year_can_be_started_afresh_once_it_is_undone(app, teacher, undoing):
    teacher.submits("/classes/1/next-year", name="Room 4")
    teacher.presses(undoing)

    teacher.submits("/classes/1/next-year", name="Room 5")

    assert class_names(app)[-1] == "Room 5"
