"""Lists what a program can use of this version: its modules' names, its routes and its flags."""

import argparse
import ast
import dis
import inspect
import pkgutil
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import cached_property
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import classroom
from classroom.cli.main import main

VALUE = "value"
"""For a constant, a property or a field: anything that is read and not called."""
_LITERALS = (bool, int, float, str, type(None))


def modules():
    names = (each.name for each in pkgutil.walk_packages(classroom.__path__, "classroom."))
    return [name for name in names if "._" not in name]


def names_in(module):
    """Those that it defines or lists in `__all__`, and their members, as `Board.shut`."""
    found = {}
    for name in sorted({*_defined_in(module), *getattr(module, "__all__", ())}):
        if not name.startswith("_"):
            found[name] = describe(module, name)
            thing = getattr(module, name)
            if inspect.isclass(thing) and thing.__module__.startswith("classroom."):
                found |= {f"{name}.{each}": describe(thing, each) for each in _members_of(thing)}
    return found


def describe(owner, name):
    """`VALUE`, or the arguments as they would be written, without their types. None if there is no such name."""
    if not hasattr(owner, name):
        return VALUE if inspect.isclass(owner) and name in _members_of(owner) else None
    thing = getattr(owner, name)
    is_ours = str(getattr(thing, "__module__", "")).startswith("classroom.")
    if not is_ours or isinstance(thing, property | cached_property) or not _is_called(thing):
        return VALUE
    try:
        signature = inspect.signature(thing.__init__ if inspect.isclass(thing) else thing)
    except ValueError:
        return VALUE
    arguments = list(signature.parameters.values())[inspect.isclass(thing) :]
    plain = [each.replace(annotation=each.empty, default=_default_of(each)) for each in arguments]
    return str(inspect.Signature(plain)).replace("=Ellipsis", "=...")


def routes_of(app):
    return sorted(
        f"{method} {rule.rule} {rule.endpoint}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods
    )


def flags():
    """A line for each way to spell each command's options, and for each value where there is a choice."""
    lines = []
    for command, parser in _commands().items():
        for action in parser._actions:
            for flag in action.option_strings or [action.dest]:
                usage = f"{command} {flag}{'' if action.nargs == 0 else ' VALUE'}"
                lines.append(usage + (" required" if action.required else ""))
                lines += [f"{command} {flag} {choice}" for choice in action.choices or ()]
    return sorted(lines)


def _commands():
    with (
        patch.object(argparse.ArgumentParser, "parse_args", autospec=True, side_effect=SystemExit) as parse,
        suppress(SystemExit),
    ):
        main([])
    (commands,) = (each.choices for each in parse.call_args.args[0]._actions if each.choices)
    return commands


def _is_called(thing):
    is_class = inspect.isclass(thing) and not issubclass(thing, Enum)
    return is_class or (isinstance(thing, Callable) and inspect.isroutine(inspect.unwrap(thing)))


def _default_of(argument):
    return (
        argument.default if argument.default is argument.empty or type(argument.default) in _LITERALS else ...
    )


def _defined_in(module):
    for node in ast.parse(Path(module.__file__).read_text(encoding="utf-8")).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            yield from (each.id for each in ast.walk(node) if _is_assigned(each) and hasattr(module, each.id))


def _is_assigned(node):
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def _members_of(kind):
    """With those that it inherits from our own classes, and those that its constructor sets."""
    names = set()
    for each in kind.__mro__:
        if each.__module__.startswith("classroom."):
            names |= {*vars(each), *inspect.get_annotations(each), *_set_by_constructor(each)}
    return sorted(name for name in names if not name.startswith("_") or name == "__call__")


def _set_by_constructor(kind):
    constructor = vars(kind).get("__init__")
    if not inspect.isfunction(constructor):
        return set()
    steps = pairwise(dis.get_instructions(constructor))
    return {step.argval for owner, step in steps if (owner.argval, step.opname) == ("self", "STORE_ATTR")}


def of_this_version(app):
    return {
        "modules": {name: names_in(import_module(name)) for name in modules()},
        "routes": routes_of(app),
        "flags": flags(),
    }
