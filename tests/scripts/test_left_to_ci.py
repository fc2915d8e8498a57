"""Only CI runs the hosting and Windows tests, but they use the helpers that every other test changes."""

import ast
import pkgutil
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
LEFT_TO_CI = ("hosting", "windows")


@pytest.mark.parametrize("folder", LEFT_TO_CI)
def test_the_helpers_that_they_import_exist(folder):
    imported = {
        f"{node.module}.{alias.name}"
        for path in (TESTS / folder).glob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("tests.")
        for alias in node.names
    }
    shared = [name for name in imported if name.split(".")[1] not in LEFT_TO_CI]

    assert shared
    for name in shared:
        pkgutil.resolve_name(name)
