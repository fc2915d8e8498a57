"""Only CI runs the hosting and Windows tests, but they use the helpers that every other test changes."""

import ast
import pkgutil
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
LEFT_TO_CI = ("hosting", "windows")
NEEDS_AN_EXTRA = {"classroom.services.identity.openid_connect"}


@pytest.mark.parametrize("folder", LEFT_TO_CI)
def test_what_they_import_from_the_rest_of_the_project_exists(folder):
    imported = {
        f"{node.module}.{alias.name}"
        for path in (TESTS / folder).glob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith(("classroom", "tests."))
        for alias in node.names
    }
    shared = [name for name in imported - NEEDS_AN_EXTRA if name.split(".")[1] not in LEFT_TO_CI]

    assert shared
    for name in shared:
        pkgutil.resolve_name(name)
