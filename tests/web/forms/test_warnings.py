"""A button says what it will stop before it is pressed."""

from tests.support.forms import OpenForm, notice_in
from tests.support.people import page_of, words

NEXT_YEAR = "/classes/1/next-year"


def test_a_new_card_asks_first(teacher):
    question = OpenForm.at(teacher, "/students/1", "Make a new card").element["data-confirm"]

    assert "Maya Madeup? Their old card and picture will stop working" in question


def test_moving_a_child_or_changing_the_code_says_that_cards_need_printing(teacher):
    teacher.submits("/classes/new", name="Room 4")

    assert "card will need printing again" in words(OpenForm.at(teacher, "/students/1", "Move").element)
    assert "print them again" in words(teacher.opens("/classes/1/settings"))


def test_next_year_says_what_happens_to_lessons_and_cards(teacher):
    calm = teacher.opens(NEXT_YEAR).select_one("#effects")
    teacher.starts()

    assert "Any open lesson or homework ends" in words(calm)
    assert "cards stop working" in words(calm.select_one("[data-when='children=new']"))
    assert "print the cards again" in words(calm.select_one("[data-when='children=same']"))
    assert "ends the lesson that is running" in words(teacher.opens(NEXT_YEAR).select_one("#effects"))
    assert "Print its cards" in notice_in(teacher.submits(NEXT_YEAR, name="Room 4", children="same"))


def test_an_archived_class_prints_no_cards_until_it_is_back(teacher):
    left_open = OpenForm.at(teacher, "/classes/1", "Print sign-in cards")
    teacher.presses("/classes/1/archive")

    for page in (page_of(left_open.sends()), teacher.opens("/classes/1/cards?student=1")):
        assert not page.select(".sign-in-card")
        assert "its cards and links do not work" in words(page)
    assert "Print sign-in cards" not in words(teacher.opens("/classes/1"))
    assert "Make a new card" not in words(teacher.opens("/students/1"))
    OpenForm.at(teacher, "/classes/1/cards", "Bring back").sends()
    assert len(teacher.opens("/classes/1/cards").select(".sign-in-card")) == 5
