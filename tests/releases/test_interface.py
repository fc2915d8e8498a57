"""A program written against a release keeps working. docs/contributing.md states the promise."""

import ast
import json
from importlib import import_module
from pathlib import Path

import pytest

from tests.releases import interface
from tests.releases.interface import VALUE


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.json")), ids=lambda file: file.stem)
def release(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def arguments_in(text):
    """Those that can be given by position, the defaults of all that can be named, and any `*` or `**`."""
    found = ast.parse(f"def f{text}: pass").body[0].args
    in_order = [each.arg for each in found.posonlyargs + found.args]
    defaults = [None] * (len(in_order) - len(found.defaults)) + found.defaults + found.kw_defaults
    names = in_order + [each.arg for each in found.kwonlyargs]
    by_name = {name: default and ast.unparse(default) for name, default in zip(names, defaults, strict=True)}
    return in_order, by_name, {star for star, given in (("*", found.vararg), ("**", found.kwarg)) if given}


def still_takes(before, now):
    """Whether every call that fitted before fits now, and means the same."""
    if now is None or before == VALUE or now == VALUE:
        return now is not None and before == VALUE
    (old_order, old, old_stars), (order, new, stars) = arguments_in(before), arguments_in(now)
    return (
        order[: len(old_order)] == old_order
        and all(name in new and default in (None, new[name]) for name, default in old.items())
        and all(new[name] is not None for name in new.keys() - old.keys())
        and old_stars <= stars
    )


def described_now(module, name):
    owner, _dot, member = name.rpartition(".")
    return interface.describe(getattr(module, owner, None) if owner else module, member)


def test_every_name_is_there_and_takes_the_same_arguments(release):
    broken = {
        f"{module}.{name}": (before, now)
        for module, names in release["modules"].items()
        for imported in [import_module(module)]
        for name, before in names.items()
        if not still_takes(before, now := described_now(imported, name))
    }

    assert broken == {}


@pytest.mark.sqlite
def test_every_route_is_there(release, app):
    assert set(release["routes"]) - set(interface.routes_of(app)) == set()


def test_every_flag_is_there_and_no_new_one_is_required(release):
    before, now = set(release["flags"]), set(interface.flags())
    commands = {line.split()[0] for line in before}

    assert before - now == set()
    assert [line for line in now - before if line.endswith("required") and line.split()[0] in commands] == []


@pytest.mark.parametrize(
    ("now", "is_kept"),
    [
        ("(a, b=1, *, c=None)", True),
        ("(a=0, b=1, d=2, *, c=None, e=3)", True),
        ("(a, b=1, c=None)", True),
        (None, False),
        (VALUE, False),
        ("(z, b=1, *, c=None)", False),
        ("(a, d=2, b=1, *, c=None)", False),
        ("(a, b, *, c=None)", False),
        ("(a, b=2, *, c=None)", False),
        ("(a, b=1)", False),
        ("(a, b=1, *, c=None, d)", False),
    ],
)
def test_only_optional_arguments_may_be_added(now, is_kept):
    assert still_takes("(a, b=1, *, c=None)", now) is is_kept
