"""Drafts a list as a person types one: a name on each line, or a run of them."""

import re
from collections.abc import Sequence

from flask_babel import gettext as _

from classroom.services.rosters import limits, skipping
from classroom.services.rosters.cells import Row, could_be_name, is_wordy, unmarked
from classroom.services.rosters.draft import Columns, Draft, Line
from classroom.services.school.names import MAX_NAME, is_suffix

_ADDRESS = re.compile(r"(?<!\S)[<(]?[^\s@,;]+@[^\s,;]+|(?<!\S)\(?\d+[./-]\d+[./-]\d+\)?")
_LAST_OF_A_RUN = re.compile(r"(?:^| )(?:and|y|et|und|&) ")


def draft_of(rows: Sequence[Row]) -> Draft:
    texts = [(row.line, "; ".join(row.filled)) for row in rows]
    marked = [number for number, text in texts if unmarked(text) != text]
    titles_end = marked[0] if len(marked) * 2 > len(texts) else 0
    with_comma = sum("," in text for _number, text in texts)
    lines: list[Line] = []
    doubts: dict[str, str] = {}
    for number, typed in texts:
        text = " ".join(_ADDRESS.sub("", unmarked(typed)).split()).strip(",;| ")
        if skipping.is_summary(typed) or skipping.is_summary(text):
            lines.append(Line(number, [text[:MAX_NAME]], "summary", shown=typed[:MAX_NAME]))
            continue
        if number < titles_end or (number not in marked and skipping.is_title(text)):
            lines.append(Line(number, [text[:MAX_NAME]], "title", shown=text[:MAX_NAME]))
            continue
        names = _names_in(text)
        if len(names) > 1:
            doubts.setdefault("run", _("Line %(number)s was read as several children.", number=number))
        elif text and _ADDRESS.search(typed):
            doubts.setdefault(
                "dropped", _("An email address or date on line %(number)s is dropped.", number=number)
            )
        elif with_comma == 1 and "," in text and all(" " in half.strip() for half in text.split(",")):
            doubts["pair"] = _(
                "Line %(number)s was read as “Last, First”. If it is two children, give each a line.",
                number=number,
            )
        elif not lines and re.search(r"\b\d", text) and is_wordy(texts[-1][1]):
            doubts["digits"] = _("Line %(number)s has a number in it, and may be a title.", number=number)
        lines += [
            Line(number, [name], shown="" if could_be_name(name) else name[:MAX_NAME]) for name in names
        ]
        limits.check_rows(len(lines))
    if len(texts) > 1 and _has_title_gap(texts) and not lines[0].reason:
        doubts["gap"] = _("Line %(number)s stands apart, and may be a title.", number=texts[0][0])
    return Draft([_("Names")], lines, Columns(0), list(doubts.values()), [""])


def _has_title_gap(texts: Sequence[tuple[int, str]]) -> bool:
    numbers = [number for number, _text in texts[:3]]
    return len(numbers) == 3 and numbers[1] - numbers[0] > numbers[2] - numbers[1]


def _names_in(text: str) -> list[str]:
    if ";" in text and not re.search(r"&\w+;", text):
        return [unmarked(piece.strip()) for piece in text.split(";") if piece.strip()]
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
    if sum(not is_suffix(piece) for piece in pieces) < 3 or not any(map(is_wordy, pieces)):
        return [text]
    limits.check_rows(len(pieces))
    pieces[-1:] = filter(None, _LAST_OF_A_RUN.split(pieces[-1].rstrip(".")))
    names: list[str] = []
    for piece in pieces:
        if names and is_suffix(piece):
            names[-1] += f", {piece}"
        else:
            names.append(unmarked(piece))
    return names
