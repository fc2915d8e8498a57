import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from classroom.store.models import Teacher
from classroom.web.blueprints.meetings.forms import MAX_NOTE
from tests.browser.measuring import faults
from tests.support.staged.languages import set_language
from tests.support.staged.meetings import notes, page_for, sets_goal, took_weekly


def test_a_goal_and_a_note_are_set_changed_and_removed(app, laptop, children):
    took_weekly(app, children[0], 6, 8, 10, 11, 13, 15)
    laptop.goto(page_for(children[0]))
    found = faults(laptop)

    def clicks(role, name):
        with laptop.expect_navigation():
            laptop.get_by_role(role, name=name).click()

    clicks("button", "Set the goal: 18 of 20")
    expect(laptop.locator("#verdict h2")).to_contain_text("Maya is on course for 18 of 20")
    laptop.get_by_label("Note", exact=True).fill("Counters")
    clicks("button", "Add the note")
    laptop.get_by_text("The chart as a table").click()
    found += faults(laptop)
    clicks("link", "Change the goal")
    found += faults(laptop)
    clicks("link", "Cancel")
    clicks("link", "Change or remove the note")
    found += faults(laptop)
    laptop.once("dialog", lambda dialog: dialog.accept())
    clicks("button", "Remove the note")

    expect(laptop.locator("#notes")).to_contain_text("No notes yet.")
    assert found == []


@pytest.mark.parametrize(
    ("language", "note"), [("en", "Daily."), ("es", ("Muchas palabras anchas " * 20)[: MAX_NOTE - 3])]
)
def test_the_fullest_page_prints_on_one_sheet(app, laptop, teacher, maya, children, language, note):
    for dice in ((6, 3), (5, 3), (5, 2), (4, 2), (4, 1), (3, 1)):
        maya.rolls(*dice)
        maya.answers(dice[0] - dice[1])
        maya.answers(sum(dice))
        maya.shuts(sum(dice))
    supports = [each["value"] for each in teacher.opens(f"/students/{maya.id}").select("[name=supports]")]
    teacher.submits(f"/students/{maya.id}", first="Maya", last="Madeup", supports=supports)
    took_weekly(app, maya, *[6, 7] * 13)
    for each in children[1:]:
        took_weekly(app, each, 15)
    sets_goal(teacher, maya, started=10)
    for number in range(14):
        notes(teacher, maya, f"{note} {number}", "changed", weeks=19 - number)
    set_language(app, Teacher, 1, language)
    laptop.goto(page_for(maya))

    for paper in ("A4", "Letter"):
        (sheet,) = PdfReader(io.BytesIO(laptop.pdf(format=paper))).pages
        text = " ".join(sheet.extract_text().split())
        assert f"{note.split()[-1]} 13" in text
        assert {"en": "earlier notes are on the screen only", "es": "notas anteriores"}[language] in text
