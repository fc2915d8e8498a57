import io

import pytest
from pypdf import PdfReader

from classroom.game.codec import share_code
from tests.browser.measuring import faults
from tests.support.positions import CLASSIC

pytestmark = pytest.mark.sqlite


def test_axe_finds_nothing_on_a_childs_way_in(maya, tablet, cast):
    maya.finishes_with_43()
    page, found = tablet().page, []
    for path in ("/me", "/hi", "/join", f"/join/{cast.room.code}", f"/join/{cast.room.code}/1", "/sign-in"):
        page.goto(path)
        found += faults(page)

    assert found == []


def test_axe_finds_nothing_on_a_teachers_pages(laptop, lesson, maya):
    maya.finishes_with_43()
    tabs = "/ /levels /results /standards /families /settings /cards /lessons /lessons/new /next-year /delete".split()
    lessons = [f"{lesson}{part}" for part in ("", "/projector", "/summary", "/students/1")]
    found = []
    for path in (
        "/classes",
        "/account",
        "/backups",
        "/backups/upload",
        "/help",
        "/tablets",
        "/tablets/for-it",
        "/variants",
        "/variants?grade=0",
        "/classes/1/lessons/new?only=1&variant=table-7",
        "/variants/new",
        *(
            f"/students/1{part}"
            for part in ("", "/level", "/results", "/missed", "/games", "/games/1", "/certificate", "/delete")
        ),
        *(f"/paper/{sheet}/{share_code(CLASSIC)}" for sheet in ("play", "score", "recording")),
        "/teachers/2/delete",
        "/classes/new",
        "/classes/1/checks",
        "/students/1/checks/sign-ins",
        "/classes/1/skills",
        "/classes/1/facts",
        *(f"/classes/1{tab}".rstrip("/") for tab in tabs),
        *lessons,
    ):
        laptop.goto(path)
        if path == "/variants/new":
            laptop.wait_for_selector("#verdict")
        found += faults(laptop)

    assert found == []


def test_cards_print_eight_to_a_page(laptop, teacher):
    teacher.submits(
        teacher.class_page, names="\n".join(["Νίκος", *(f"Extra{letter}" for letter in "abcdefghij")])
    )
    laptop.goto(teacher.class_page)
    laptop.get_by_role("button", name="Print sign-in cards").click()
    laptop.wait_for_selector(".sign-in-card")

    for paper in ("A4", "Letter"):
        pages = [page.extract_text() for page in PdfReader(io.BytesIO(laptop.pdf(format=paper))).pages]
        assert [text.count("classroom.test") for text in pages] == [8, 8]
        assert "Νίκος" in pages[1]
