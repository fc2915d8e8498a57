import json
import shutil
import traceback

import pytest

from classroom.app import Settings
from tests.browser.term.history import LEDGER, MOMENTS, Term
from tests.browser.term.school import School
from tests.support.apps import app_for_a_test
from tests.support.clock import Calendar
from tests.support.once import made_once


@pytest.fixture(scope="session")
def history(tmp_path_factory, worker_id):
    """A folder for each moment."""

    def live(folder):
        with pytest.MonkeyPatch.context() as patch:
            try:
                Term(folder, Calendar(patch)).is_lived()
            # Only the parts that need a later moment should fail.
            except Exception:
                (folder / "failure.txt").write_text(traceback.format_exc())

    return made_once(tmp_path_factory, worker_id, "term", live)


@pytest.fixture
def calendar(monkeypatch):
    return Calendar(monkeypatch)


@pytest.fixture
def term_app(history, moment, calendar, tmp_path, dice):
    """The test's own copy of the school at `moment`."""
    if not (history / moment).exists():
        pytest.fail(f"The term did not get as far as that:\n{(history / 'failure.txt').read_text()}")
    calendar.turns_to(MOMENTS[moment])
    data = shutil.copytree(history / moment, tmp_path / "data")
    with app_for_a_test(Settings(data), migrate=False, roller=dice) as app:
        yield app


@pytest.fixture
def ledger(history, moment):
    return json.loads((history / moment / LEDGER).read_text())


@pytest.fixture
def school(app, port, open_page, request):
    return School(app, port, open_page, request.node.originalname.removeprefix("test_"))
