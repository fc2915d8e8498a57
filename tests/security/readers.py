"""What the two readers promise for any input at all. Hypothesis and `benchmarks/fuzz.py` both hold them to it."""

import json
from dataclasses import asdict

from classroom.game.codec import from_share_code, share_code
from classroom.game.message import BadFormula, Refusal
from classroom.game.parser import parse
from classroom.game.variant import Variant, dice_needed, one_to, rules_from
from classroom.phrases.refusals import explain
from classroom.services.errors import Problem
from classroom.services.rosters import sources
from classroom.services.rosters.draft import Columns, Draft
from classroom.services.rosters.reading import Preview
from classroom.services.school.names import MAX_NAME, tidy


def check_formula(text):
    """It is refused in words, or else prints and reads back the same, alone and in a variant."""
    try:
        formulas = parse(text)
    except BadFormula as mistake:
        explain(mistake)
        return
    for formula in formulas:
        assert parse(str(formula)) == (formula,)
    try:
        rules = rules_from([text])
        variant = Variant(rules=rules, dice=(one_to(4),) * dice_needed(rules), tiles=one_to(9))
    except Refusal as refusal:
        explain(refusal)
        return
    assert from_share_code(share_code(variant)) == variant


def check_class_list(content):
    """It is refused in words, or else gives names fit to store, whichever columns are chosen."""
    try:
        draft = sources.from_file(content) if isinstance(content, bytes) else sources.from_text(content)
    except Problem:
        return
    assert Draft.from_dict(json.loads(json.dumps(asdict(draft), ensure_ascii=False).encode())) == draft
    for columns in (draft.columns, draft.columns.swapped(), Columns(len(draft.headings) - 1)):
        for entry in Preview.of(draft, columns).entries:
            assert entry.name or entry.why
            if entry.name:
                assert 0 < len(entry.name.first) <= MAX_NAME
                assert len(entry.name.last) <= MAX_NAME
                assert tidy(str(entry.name)).split() == str(entry.name).split()
