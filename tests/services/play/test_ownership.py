"""Only `services/play/` writes places and matches, and nobody has to remember to raise a version."""

import ast
import re

import pytest

from classroom import paths
from classroom.services.school import classes
from classroom.store.engine import locked, writing

OWNED = {"PlaceRow", "MatchRow"}
OUTSIDE_PLAY = [
    file
    for file in sorted(paths.PACKAGE.rglob("*.py"))
    if not {"play", "migrations"} & set(file.relative_to(paths.PACKAGE).parts[1:-1])
    or file.parent == paths.PACKAGE / "web" / "play"
]


def writes_in(source):
    """Statements on the two tables, new rows of them, and changes to the columns that only they have."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in OWNED:
                yield node.lineno
            case ast.Call(func=ast.Name(id="insert" | "update" | "delete"), args=[table]):
                if re.search("|".join(OWNED), ast.unparse(table)):
                    yield node.lineno
            case ast.Attribute(
                ctx=ast.Store(), attr="state" | "step" | "game_id" | "called_to" | "due_at" | "stars"
            ):
                yield node.lineno
            case ast.Constant(value=str(text)) if re.search(
                r"(UPDATE|INTO|DELETE FROM) (places|matches)", text
            ):
                yield node.lineno


def test_nothing_outside_play_writes_places_or_matches():
    found = {file.name: list(writes_in(file.read_text(encoding="utf-8"))) for file in OUTSIDE_PLAY}

    assert len(found) > 100
    assert {name: lines for name, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    "line",
    ["update(PlaceRow)", "delete(MatchRow.__table__)", "MatchRow()", "row.state = 1", "'UPDATE places SET'"],
)
def test_the_search_finds_each_way_to_write(line):
    assert list(writes_in(line)) == [1]


def has_news(child):
    return child.get(f"/api/play?version={child['version']}").status_code == 200


def test_a_classs_transaction_tells_its_own_tablets_and_live_view_and_no_others(
    app, teacher, lesson, maya, pupil
):
    olive = pupil("Olive")
    room = teacher.opens(lesson).select_one("[data-live]")["hx-get"]
    with app.app_context(), writing(teacher.room.id):
        pass

    assert (has_news(maya), has_news(olive), teacher.get(room).status_code) == (True, False, 200)
    maya.looks()
    assert not has_news(maya)


def test_it_does_so_inside_another_transaction_and_not_if_that_fails(app, teacher, maya):
    def rename_and_fail():
        with writing():
            classes.change(classes.with_id(teacher.room.id), "Room 4", "es", "name")
            raise ZeroDivisionError

    with app.app_context(), pytest.raises(ZeroDivisionError):
        rename_and_fail()
    assert not has_news(maya)

    with app.app_context(), writing(), writing(teacher.room.id):
        pass
    assert has_news(maya)


def test_a_classmates_signing_in_and_playing_is_no_news(app, teacher, maya, pupil):
    pupil("Ben").finishes_with_43()
    with app.app_context(), locked(teacher.room.id):
        pass

    assert not has_news(maya)
