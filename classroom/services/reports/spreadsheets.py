"""Writes rows so that a spreadsheet shows accents properly and never runs a name as a formula."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import chain, islice
from tempfile import TemporaryFile

Cell = str | int | datetime | None
Row = Sequence[Cell]

_SIGNS = "=+-@\t\r\uff1d\uff0b\uff0d\uff20"
_STARTS_A_FORMULA = tuple(_SIGNS)
# Where the comma is the decimal mark, Excel starts a new cell at each semicolon.
_FORMULA_FURTHER_ON = re.compile(f';(?="*[{re.escape(_SIGNS)}])')
ROWS_PER_SHEET = 1_048_575
_WIDE_COLUMNS = ("student", "time", "question", "variant")
_CHUNK = 64 * 1024


def as_csv(rows: Iterable[Row]) -> Iterator[bytes]:
    # Excel takes a file without the mark for the system's legacy encoding.
    yield codecs.BOM_UTF8
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in rows:
        writer.writerow(map(_as_text, row))
        if buffer.tell() > _CHUNK:
            yield buffer.getvalue().encode()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode()


def _as_text(cell: Cell) -> Cell:
    if isinstance(cell, datetime):
        return _iso(cell)
    if not isinstance(cell, str):
        return cell
    if ";" in cell:
        cell = _FORMULA_FURTHER_ON.sub(";'", cell)
    return f"'{cell}" if cell.startswith(_STARTS_A_FORMULA) else cell


def as_xlsx(rows: Iterable[Row]) -> Iterator[bytes]:
    """Rows go to disk as they come. Those that one sheet cannot hold go on to the next."""
    # Few requests need it, and it is slow to import.
    from xlsxwriter import Workbook

    remaining = iter(rows)
    header = next(remaining)
    with TemporaryFile() as file:
        with Workbook(file, {"constant_memory": True}) as book:
            heading = book.add_format({"bold": True, "bg_color": "#E4F2E9", "bottom": 1})
            first: list[Row] = []
            while not book.worksheets() or first:
                sheet = book.add_worksheet()
                for column, name in enumerate(header):
                    sheet.set_column(column, column, 26 if name in _WIDE_COLUMNS else len(str(name)) + 5)
                sheet.write_row(0, 0, header, heading)
                sheet.freeze_panes(1, 2)
                number = 0
                for number, row in enumerate(islice(chain(first, remaining), ROWS_PER_SHEET), 1):
                    for column, cell in enumerate(row):
                        if isinstance(cell, int):
                            sheet.write_number(number, column, cell)
                        elif cell is not None:
                            sheet.write_string(
                                number, column, _iso(cell) if isinstance(cell, datetime) else cell
                            )
                sheet.autofilter(0, 0, number, len(header) - 1)
                first = list(islice(remaining, 1))
        file.seek(0)
        yield from iter(partial(file.read, _CHUNK), b"")


def _iso(time: datetime) -> str:
    return time.isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass(frozen=True)
class Writer:
    write: Callable[[Iterable[Row]], Iterator[bytes]]
    mimetype: str


WRITERS = {
    "csv": Writer(as_csv, "text/csv"),
    "xlsx": Writer(as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
