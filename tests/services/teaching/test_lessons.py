import pytest

from classroom.services.operations import network
from classroom.web.rendering import qr_code
from tests.support.people import page_of, words


def test_her_own_variant_is_played_as_she_ticked_it(teacher, pupil):
    page = page_of(
        teacher.submits(f"/variants/new?class={teacher.room.id}", dice="3", signs=["+", "×"], board="10")
    )
    teacher.starts(page.select_one("[name=variant][checked]")["value"])
    maya = pupil("Maya")

    assert maya["tiles"] == list(range(1, 11))
    assert maya.rolls(2, 3, 4)["readings"] == [{"id": 0, "text": "(2 × 3) + 4"}]


@pytest.mark.parametrize(("signs", "error"), [(["−"], "Tick add or multiply too"), ([], "Tick at least one")])
def test_ticks_that_make_no_game_are_refused_and_kept(teacher, signs, error):
    page = page_of(teacher.submits("/variants/new", dice="3", signs=signs, board="11", name="Mine"))

    assert error in words(page.find(id="signs-notes"))
    assert [each["value"] for each in page.select("[checked]")] == ["3", *signs, "11", "0"]
    assert page.find(id="name")["value"] == "Mine"


def test_another_teachers_variant_cannot_be_picked(teacher, other_teacher):
    other_teacher.submits("/variants/new", dice="2", signs=["×"], board="9")
    page = page_of(teacher.submits(f"{teacher.class_page}/lessons/new", variant="1", tally="alone"))

    assert "Choose one" in words(page.find(id="variant-notes"))


def test_the_lesson_shows_the_address_that_tablets_can_reach(teacher, lesson, monkeypatch):
    monkeypatch.setattr(network, "local_addresses", lambda: ["192.0.2.7"])
    reply = teacher.get(lesson)

    assert words(page_of(reply).select_one(".address")) == "192.0.2.7:8000"
    assert qr_code(f"http://192.0.2.7:8000/join/{teacher.room.code}") in reply.text


def test_a_laptop_with_no_network_says_so(teacher, lesson, monkeypatch):
    monkeypatch.setattr(network, "local_addresses", list)

    assert "Tablets cannot reach this computer" in teacher.get(lesson).text


@pytest.mark.parametrize(
    ("tally", "phase", "part"), [("steps", "tally", {"index": 0, "text": "1 + 3"}), ("none", "over", None)]
)
def test_the_lesson_says_who_adds_up(teacher, pupil, tally, phase, part):
    teacher.starts(tally=tally)
    state = pupil("Maya").gets_stuck()

    assert (state["phase"], state["part"]) == (phase, part)


def test_a_server_for_this_computer_alone_says_so_beside_the_lesson_and_the_cards(app, teacher, lesson):
    app.config["LISTEN_HOST"] = "127.0.0.1"

    for page in (lesson, f"{teacher.class_page}/cards"):
        assert "Start the app again without --host" in teacher.get(page).text
