import sys
from importlib import import_module

import pytest

from classroom import paths
from classroom.old_names import NEW_NAMES
from tests.support.servers import run

MODULES = [old for old in NEW_NAMES if ":" not in old]


def python(*arguments):
    result = run(*arguments, command=[sys.executable], input="", text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.split()


@pytest.mark.parametrize("old", MODULES)
def test_an_old_path_gives_the_very_same_module_and_has_no_file(old):
    new = f"classroom.{NEW_NAMES[old]}"

    assert import_module(f"classroom.{old}") is import_module(new)
    assert import_module(new).__spec__.name == new
    assert not (paths.PACKAGE / f"{old.replace('.', '/')}.py").exists()


@pytest.mark.parametrize(
    "line",
    [
        "import classroom.services.guessing as it",
        "from classroom.services import guessing as it",
        "import classroom.services; it = classroom.services.guessing",
        "from classroom.services.guessing import forgive; import inspect; it = inspect.getmodule(forgive)",
    ],
)
def test_an_old_path_works_as_a_programs_first_import(line):
    assert python("-c", f"{line}; print(it.__name__)") == ["classroom.services.identity.lockout"]


def test_an_old_path_can_be_run():
    assert python("-m", "classroom.services.solver_process") == []


def test_a_path_that_never_was_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("classroom.services.nothing")
    assert not hasattr(import_module("classroom.services"), "nothing")
