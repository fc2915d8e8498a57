from classroom.services.school.classes import CODE_LETTERS
from tests.support.people import Visitor, words


def test_the_code_works_in_any_case_and_shows_first_names_only(app, cast):
    typed = f" {cast.room.code[:3].lower()}-{cast.room.code[3:]} "
    page = Visitor(app).opens(f"/join?code={typed}")

    assert [words(name) for name in page.select(".names a")] == ["Ben", "Cleo", "Dev", "Eli", "Maya"]
    assert len({picture["href"] for picture in page.select(".names use")}) == 5
    assert "Madeup" not in str(page)


def test_codes_avoid_look_alikes():
    assert not set(CODE_LETTERS) & set("O0I1LS5Z2B8")


def test_a_wrong_code_is_kept_and_explained(app):
    page = Visitor(app).opens("/join/WRONG")

    assert page.find(id="code")["value"] == "WRONG"
    assert "No class has that code" in words(page.find(id="code-notes"))


def test_only_the_right_picture_signs_a_child_in(app, cast):
    tablet, maya = Visitor(app), cast.children["Maya"]
    path = f"/join/{cast.room.code}/{maya.id}"

    assert "Not that one" in tablet.submits(path, picture="sun" if maya.password != "sun" else "moon").text
    assert tablet.get("/api/play").status_code == 401
    assert tablet.submits(path, picture=maya.password).request.path == "/play"


def test_one_classs_code_does_not_reach_anothers_children(app, cast):
    assert Visitor(app).get(f"/join/{cast.room.code}/{cast.children['Olive'].id}").status_code == 404


def test_a_link_signs_in_with_its_own_reply_again_and_again(app, cast):
    for _ in range(2):
        tablet = Visitor(app)
        assert "classroom=" in tablet.get(cast.children["Maya"].link).headers["Set-Cookie"]
        assert tablet.get("/api/play").json["player"]["name"] == "Maya Madeup"


def test_not_you_leads_to_the_classs_names(maya, cast):
    assert maya.submits("/leave", token_from="/play").request.path == f"/join/{cast.room.code}"
    assert maya.get("/api/play").status_code == 401
