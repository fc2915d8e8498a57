import io

import pytest

from tests.services.school.test_classes import names_on
from tests.support.people import page_of, words

LIST = "First,Last,Email,Role\nLeo,Mock,l@x.example,student\nLeo,Mock,,student\nCy,Lee,,teacher"


def uploads(teacher, content, path=None, **fields):
    file = (io.BytesIO(content.encode()), "list.csv")
    return page_of(teacher.submits(path or teacher.class_page, file=file, **fields))


def presses(teacher, page, do, **changes):
    form = page.select_one("form.roster")
    sent = {each["name"]: each["value"] for each in form.select("[type=hidden]")}
    sent["keep"] = [each["value"] for each in form.select("[checked]")]
    return page_of(
        teacher.client.post(form["action"], data=sent | changes | {"do": do}, follow_redirects=True)
    )


def test_importing_again_doubles_nobody_and_namesakes_stay_two(teacher):
    for _ in range(2):
        preview = uploads(teacher, LIST)
        names = names_on(presses(teacher, preview, "add"))
        assert (names.count("Leo Mock"), len(names)) == (2, 7)
    assert words(preview).count("Already in the class") == 2
    assert "Skipped: The role is not “student”" in words(preview)


def test_ticks_outlast_a_swap_and_no_class_is_made_until_she_confirms(teacher):
    page = presses(teacher, uploads(teacher, LIST, "/classes/new", name="Room 5"), "swap", keep=[1, 3])

    assert "Room 5" not in words(teacher.opens("/classes"))
    assert names_on(presses(teacher, page, "add")) == ["Lee Cy", "Mock Leo"]


def test_other_columns_are_shown_before_they_are_added(teacher):
    page = presses(teacher, uploads(teacher, LIST), "add", first=0, last="")

    assert "nothing was added yet" in words(page)
    assert names_on(presses(teacher, page, "add")).count("Leo") == 2


def test_a_paste_that_is_reordered_is_previewed(teacher):
    assert words(page_of(teacher.submits(teacher.class_page, names="Mock, Ann")).h1) == "Check the names"


def test_a_refused_file_is_explained_beside_its_field(teacher):
    assert "PDF" in words(uploads(teacher, "%PDF-1.4").find(id="file-notes"))


def test_an_oversized_paste_is_told_the_limit(teacher):
    assert "over 2 MB" in teacher.submits(teacher.class_page, names="x" * 3_000_000).text


@pytest.mark.slow
def test_the_longest_list_survives_the_round_trip(teacher):
    page = presses(teacher, uploads(teacher, "Name\n" + "Ann Mock\n" * 2000), "swap")

    assert len(page.select("[checked]")) == 2000


def test_a_name_of_three_words_is_never_split_unseen(teacher):
    page = page_of(teacher.submits(teacher.class_page, names="Bo Madeup\nMary Ann Madeup"))

    assert "“Mary Ann Madeup” was split after “Mary”" in words(page)
    assert len(teacher.exports("students")) == 5


def test_a_child_who_may_have_been_renamed_is_pointed_out(teacher):
    names = "Madeup, May\nBogus, Ben\nContrived, Cleo\nDummy, Dev\nExample, Eli"
    page = page_of(teacher.submits(teacher.class_page, names=names))

    assert "not on this list: Maya Madeup." in words(page.select_one("#unlisted"))
