"""Drafts a list that has columns, with or without a header."""

from collections.abc import Sequence
from dataclasses import replace

from flask_babel import gettext as _

from classroom.services.errors import Problem
from classroom.services.rosters import skipping
from classroom.services.rosters.cells import Row, could_be_name, is_wordy, plain, unmarked
from classroom.services.rosters.draft import Columns, Draft, Line
from classroom.services.rosters.headers import Header, kind_of
from classroom.services.school.names import MAX_NAME

_MOST_COLUMNS = 12


def with_header(rows: Sequence[Row], header: Header) -> Draft:
    first, last = header.names or (0, None)
    named = [first] if last is None else [first, last]
    body = [row for row in rows if row.line > header.row.line]
    doubts = _doubts(header, body, first)
    if last is not None and (second := header.columns("second-last")):
        body = [_joined(row, last, second[0]) for row in body]
    others = [c for c in _wordy_columns(body) if c not in header.columns("role", "status", "id", "other")]
    kept = sorted(list(dict.fromkeys(named + others))[:_MOST_COLUMNS])
    not_students = _not_students(body, header.columns("role"))
    if header.columns("role") and not_students is None:
        doubts.append(_("No role in this list is one we know. Untick anyone who is not a student."))
    ids, statuses = header.columns("id"), header.columns("status")
    children: dict[str, int] = {}
    lines = [_not_a_name(row, kept, "title") for row in rows if row.line < header.row.line]
    lines.append(_not_a_name(header.row, kept, "header"))
    for row in body:
        if all(plain(row.at(column)) == plain(header.row.at(column)) for column in named):
            lines.append(_not_a_name(row, kept, "header"))
            continue
        line = _line(row, kept, named)
        if not line.reason and row.line in (not_students or ()):
            line = replace(line, reason="role")
        elif not line.reason and any(skipping.has_left(row.at(column)) for column in statuses):
            line = replace(line, reason="left")
        if identity := next(filter(None, map(row.at, ids)), None):
            line = replace(line, child=children.setdefault(identity, len(children)))
        lines.append(line)
    return Draft(
        [header.row.at(column)[:MAX_NAME] or _numbered(column) for column in kept],
        lines,
        Columns(kept.index(first), None if last is None else kept.index(last)),
        doubts,
        [header.kinds[column] if column < len(header.kinds) else "" for column in kept],
    )


def without_header(rows: Sequence[Row]) -> Draft:
    body = [row for row in rows if len(row.filled) > 1]
    has_headings = sum(bool(kind_of(cell)) for cell in body[0].filled) > 1
    heading = body.pop(0) if has_headings else None
    wordy = _wordy_columns(body)
    roles = [column for column in wordy if _mostly([_is_role(row.at(column)) for row in body])]
    kept = [column for column in wordy if column not in roles][:_MOST_COLUMNS]
    if not kept:
        raise no_names()
    # A column that says the same in every row is a class or a teacher.
    varied = [c for c in kept if len({row.at(c) for row in body}) > 1 and any(row.at(c)[1:] for row in body)]
    named = (varied or kept)[:2]
    if _mostly(["," in row.at(named[0]) for row in body]) or all(" " in row.at(named[0]) for row in body):
        named = named[:1]
    elif _mostly([row.at(named[0]).isupper() and not row.at(named[-1]).isupper() for row in body]):
        named.reverse()
    doubts = []
    if len(kept) > 1 or heading:
        doubts.append(
            _("The list has no headings that we know, so which columns hold first and last names is a guess.")
        )
    not_students = _not_students(body, roles) or set()
    lines = [_not_a_name(row, kept, "header") if row is heading else _line(row, kept, named) for row in rows]
    lines = [
        replace(line, reason=line.reason or "role") if line.number in not_students else line for line in lines
    ]
    columns = Columns(kept.index(named[0]), kept.index(named[1]) if named[1:] else None)
    return Draft([_numbered(column) for column in kept], lines, columns, doubts, [""] * len(kept))


def no_names() -> Problem:
    return Problem(_("No students’ names were found. Give the column of names a heading such as “Name”."))


def _doubts(header: Header, body: Sequence[Row], first: int) -> list[str]:
    doubts = []
    heading = header.row.at(first)
    if header.kinds.count(header.kinds[first]) > 1:
        doubts.append(
            _("Several columns are headed like “%(heading)s”. Only the first is read.", heading=heading)
        )
    if header.kinds[first] == "last":
        doubts.append(_("No column of first names was found, only “%(heading)s”.", heading=heading))
    if header.kinds[first] == "reversed" and any(
        "," not in row.at(first) and row.at(first).count(" ") > 1 for row in body
    ):
        doubts.append(_("Some names have no comma, so where the last name ends is a guess."))
    if long := [row for row in body if any(row.cells[len(header.row.cells) :])]:
        doubts.append(
            _("Line %(number)s has more cells than there are headings. Check its name.", number=long[0].line)
        )
    return doubts


def _line(row: Row, kept: Sequence[int], named: Sequence[int]) -> Line:
    name = " ".join(filter(None, map(row.at, named)))
    alone = len(row.filled) == 1
    is_partial = alone or not all(map(row.at, named)) or len(named) == 1
    if is_partial and (skipping.is_summary(name) or skipping.is_summary(row.filled[0])):
        return _not_a_name(row, kept, "summary")
    if alone and (skipping.is_title(row.filled[0]) or (len(named) > 1 and not is_wordy(row.filled[0]))):
        return _not_a_name(row, kept, "title")
    return Line(row.line, [_name_cell(row.at(column)) for column in kept])


def _name_cell(cell: str) -> str:
    return unmarked(cell) if could_be_name(unmarked(cell)) else ""


def _not_a_name(row: Row, kept: Sequence[int], reason: str) -> Line:
    cells = [""] * len(kept) if reason == "header" else [_name_cell(row.at(column)) for column in kept]
    shown = " · ".join(cell for cell in row.filled if could_be_name(cell))
    return Line(row.line, cells, reason, shown=shown[:MAX_NAME])


def _not_students(body: Sequence[Row], roles: Sequence[int]) -> set[int] | None:
    """Their line numbers, or `None` if no column holds roles that we know."""
    for column in roles:
        if any(skipping.is_student_role(row.at(column)) for row in body):
            return {row.line for row in body if not skipping.is_student_role(row.at(column))}
        if adults := {row.line for row in body if skipping.is_adult_role(row.at(column))}:
            return adults
    return None


def _is_role(cell: str) -> bool:
    return skipping.is_student_role(cell) or skipping.is_adult_role(cell)


def _wordy_columns(body: Sequence[Row]) -> list[int]:
    sample = body[:100]
    width = max((len(row.cells) for row in sample), default=0)
    return [c for c in range(width) if _mostly([is_wordy(row.at(c)) for row in sample if row.at(c)])]


def _mostly(answers: Sequence[bool]) -> bool:
    return sum(answers) * 2 > len(answers)


def _joined(row: Row, column: int, other: int) -> Row:
    both = f"{row.at(column)} {row.at(other)}".strip()
    return Row(row.line, (*row.cells[:column], both, *row.cells[column + 1 :])) if row.at(column) else row


def _numbered(column: int) -> str:
    return _("Column %(number)s", number=column + 1)
