"""A page that was left open undoes nothing that has been saved since."""

import pytest

from tests.support.forms import OpenForm, errors_in, notice_in

SETTINGS = "/classes/1/settings"


@pytest.fixture
def colleague(teacher, other_teacher):
    teacher.presses("/classes/1/co-teachers", email=other_teacher.room.email)
    return other_teacher


def saved(teacher, path, *names, button="Save"):
    entries = OpenForm.at(teacher, path, button).entries
    return [" ".join(entries.get(name, ())) for name in names]


def test_renaming_a_class_keeps_a_colleagues_cards_only(teacher, colleague):
    left_open = OpenForm.at(teacher, SETTINGS, "Save")
    OpenForm.at(colleague, SETTINGS, "Save").sends(way_in="card")

    left_open.sends(name="Room 4")

    assert saved(teacher, SETTINGS, "name", "way_in") == ["Room 4", "card"]


def test_two_changes_to_one_field_are_put_to_her_and_saving_again_takes_hers(teacher, colleague):
    left_open = OpenForm.at(teacher, SETTINGS, "Save")
    OpenForm.at(colleague, SETTINGS, "Save").sends(way_in="card", language="es")

    refused = left_open.sends(name="Room 4", way_in="name")

    (error,) = errors_in(refused)
    assert "changed to “Cards only” while your page was open" in error
    assert saved(teacher, SETTINGS, "name", "way_in") == ["Room 3", "card"]
    OpenForm(teacher, refused, "Save").sends()
    assert saved(teacher, SETTINGS, "name", "way_in", "language") == ["Room 4", "name", "es"]


def test_the_same_change_twice_is_no_clash(teacher, colleague):
    left_open = OpenForm.at(teacher, SETTINGS, "Save")
    OpenForm.at(colleague, SETTINGS, "Save").sends(way_in="card")

    assert notice_in(left_open.sends(way_in="card")) == "Saved."


def test_a_page_that_was_refused_still_knows_what_it_showed(teacher, colleague):
    left_open = OpenForm.at(teacher, SETTINGS, "Save")
    OpenForm.at(colleague, SETTINGS, "Save").sends(way_in="card")

    OpenForm(teacher, left_open.sends(name=""), "Save").sends(name="Room 4")

    assert saved(teacher, SETTINGS, "name", "way_in") == ["Room 4", "card"]


@pytest.mark.parametrize("seen", [[], "", "{", "7", "[1]", '{"name": [], "way_in": null}'])
def test_a_form_that_does_not_say_what_it_showed_saves_every_field(teacher, seen):
    OpenForm.at(teacher, SETTINGS, "Save").sends(name="Room 4", way_in="card", seen=seen)

    assert saved(teacher, SETTINGS, "name", "way_in") == ["Room 4", "card"]


def test_a_childs_help_is_merged_tick_by_tick(teacher, colleague):
    first, second, third = (
        each["value"] for each in teacher.opens("/students/1").select("[name=supports]")[:3]
    )
    OpenForm.at(teacher, "/students/1", "Save").sends(supports=[first])
    left_open = OpenForm.at(teacher, "/students/1", "Save, and give the whole class this help")
    OpenForm.at(colleague, "/students/1", "Save").sends(last="Mockup", supports=[first, second])

    left_open.sends(supports=[third])

    assert saved(teacher, "/students/1", "last", "supports") == ["Mockup", f"{second} {third}"]
    assert saved(teacher, "/students/2", "supports") == [third]


def test_her_account_in_another_tab_keeps_her_new_time_zone(teacher):
    left_open = OpenForm.at(teacher, "/account", "Save")
    OpenForm.at(teacher, "/account", "Save").sends(time_zone="Asia/Tokyo")

    left_open.sends(name="Tess Testcase")

    assert saved(teacher, "/account", "name", "time_zone") == ["Tess Testcase", "Asia/Tokyo"]


def test_a_variant_in_another_tab_keeps_its_new_rules_unless_she_insists(teacher):
    teacher.submits("/variants/new", dice="2", signs="+", board="9", name="Ours")
    renaming, changing, newest = (OpenForm.at(teacher, "/variants/1", "Save variant") for _ in range(3))
    newest.sends(board="12")

    renaming.sends(name="Mine")
    refused = changing.sends(board="10")

    assert "rules were changed while your page was open" in errors_in(refused)[0]
    assert saved(teacher, "/variants/1", "name", "board", button="Save variant") == ["Mine", "12"]
    OpenForm(teacher, refused, "Save variant").sends()
    assert saved(teacher, "/variants/1", "name", "board", button="Save variant") == ["Mine", "10"]


def test_a_childs_page_of_a_lesson_that_has_ended_says_so(teacher, lesson):
    left_open = OpenForm.at(teacher, f"{lesson}/students/1", "Save")
    teacher.ends(lesson)

    assert notice_in(left_open.sends(variant="doubles")) == "That lesson has ended, so nothing was changed."
