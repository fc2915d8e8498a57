from io import BytesIO

import pytest
from pypdf import PdfReader

from classroom.learning.facts import SETS, Facts, remember
from classroom.phrases.languages import LANGUAGES
from classroom.services.evidence import fact_states
from classroom.store.db import db, now
from classroom.store.engine import writing
from classroom.store.models import SchoolClass
from tests.browser.measuring import faults

LONG_NAME = "Wilhelmina-Maximiliana Guadalupe Madeup de los Contrivances"


def much_to_say():
    """All four operations, no gain overall, and four facts that share a strategy of three steps."""
    days = {str(fact): "rrr" for facts in SETS.values() for fact in facts[::2] if fact == fact.usual}
    days |= {str(fact): "rrx" for fact in SETS["+"][:40]} | {"9 + 9": "xrr"}
    days |= dict.fromkeys(["6 × 7", "7 × 7", "7 × 8", "7 × 9"], "xxx")
    today, kept = now().toordinal(), {}
    for question, answers in days.items():
        remember(kept, ((question, today - 3 + day, each == "r", 2000) for day, each in enumerate(answers)))
    return fact_states.Knows(Facts((), remembered=kept, today=today), "tables-mixed")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_fullest_letter_is_one_sheet(app, cast, laptop, maya, lesson, monkeypatch, language):
    for _game in range(4):
        maya.shuts_the_box()
        maya.does("again")
    monkeypatch.setattr(
        fact_states, "in_class", lambda _class, listed: {each.id: much_to_say() for each in listed}
    )
    with app.app_context(), writing():
        room = db.session.get_one(SchoolClass, cast.room.id)
        room.language = language
        for each in room.students:
            each.first = each.last = LONG_NAME

    laptop.goto(f"/classes/{cast.room.id}/families?lesson={lesson.split('/')[-1]}&play=solo&since=2001-01-01")

    assert laptop.locator(".then-now").count() == 5
    assert faults(laptop) == []
    for size in ("A4", "Letter"):
        pages = PdfReader(BytesIO(laptop.pdf(format=size))).pages
        assert ["30+12=42" in "".join(page.extract_text().split()) for page in pages] == [True] * 5
