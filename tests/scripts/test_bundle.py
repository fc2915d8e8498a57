import shutil

import pytest

from scripts import bundle


@pytest.mark.parametrize("folder", bundle.FOLDERS)
def test_a_bundle_was_made_from_todays_modules(folder):
    made_from = bundle.bundle_of(folder).read_text(encoding="utf-8").partition("\n")[0]

    assert made_from == bundle.first_line(folder), "Run scripts/bundle.py"


def test_a_change_to_any_module_is_noticed(tmp_path, monkeypatch):
    before = bundle.first_line("play")
    monkeypatch.setattr(bundle, "SCRIPTS", shutil.copytree(bundle.SCRIPTS, tmp_path / "js"))
    assert bundle.first_line("play") == before

    (bundle.SCRIPTS / "play" / "board" / "rack.js").write_text("export {};")

    assert bundle.first_line("play") != before
