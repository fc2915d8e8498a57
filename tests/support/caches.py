"""Each test has an app of its own, which would work out again what every app works out alike.

Only the results of pure functions are shared, so no test can leave anything for the next.
"""

import hashlib
from functools import cache

import segno
from flask import Flask
from jinja2 import BytecodeCache
from sqlalchemy.engine.default import DefaultDialect
from werkzeug import security
from werkzeug.routing import Rule

from classroom.store import engine

_OF_A_COMPILED_RULE = ("arguments", "_parts", "_trace", "_converters", "_build", "_build_unknown")


def share(patch):
    # With one salt, each password is hashed once.
    patch.setattr(security, "gen_salt", lambda length: "s" * length)
    patch.setattr(hashlib, "scrypt", cache(hashlib.scrypt))
    patch.setattr(segno, "make", cache(segno.make))
    patch.setattr(Flask, "jinja_options", {"bytecode_cache": _CompiledTemplates()})
    _share_compiled_routes(patch)
    _share_compiled_statements(patch)


class _CompiledTemplates(BytecodeCache):
    def __init__(self):
        self.compiled = {}

    def load_bytecode(self, bucket):
        bucket.code = self.compiled.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.compiled[bucket.key, bucket.checksum] = bucket.code


def _share_compiled_routes(patch):
    """Werkzeug parses each route and compiles two functions for it, which is most of the work of making an app."""
    compile_rule, compiled = Rule.compile, {}

    def compile_once(rule):
        key = (rule.rule, rule.subdomain, repr(rule.defaults))
        if key not in compiled:
            compile_rule(rule)
            compiled[key] = {name: getattr(rule, name) for name in _OF_A_COMPILED_RULE}
        vars(rule).update(compiled[key])

    patch.setattr(Rule, "compile", compile_once)


def _share_compiled_statements(patch):
    options, shared = engine._options, {"execution_options": {"compiled_cache": {}}}
    patch.setattr(engine, "_options", lambda url: options(url) | shared)
    # A statement is kept under its dialect, and each engine makes its own.
    patch.setattr(DefaultDialect, "__eq__", lambda one, other: type(one) is type(other))
    patch.setattr(DefaultDialect, "__hash__", lambda one: hash(type(one)))
