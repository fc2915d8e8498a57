import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.services.errors import Problem
from classroom.services.rosters import sources
from tests.security.readers import check_class_list, check_formula

SAMPLES = Path(__file__).parent.parent / "services" / "rosters" / "samples"
OF_FORMULAS = [*"abcABx+-−×÷*/:±()[]=? 0129٣²ａ（", "100", "+/-", "plus", "TIMES", "İ", "ſ"]
OF_LISTS = [
    *',;|\t\n\n\r" .:@()#-\x00\ufeff\u0301',
    *("Ann", "MOCK", "Zoé", "李", "Jr.", "Mrs. Lee", "and", "12", "1/2/2020", "sep=", '="', "  "),
    *("Name", "First name", "Last name", "Segundo apellido", "Role", "Student", "ID", "Status", "Total"),
]


def strung_from(pieces, most):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


@settings(max_examples=300)
@given(strung_from(OF_FORMULAS, 12) | st.text())
def test_any_text_is_a_formula_or_is_refused(text):
    check_formula(text)


@settings(max_examples=300)
@given(
    strung_from(OF_LISTS, 40)
    | st.text()
    | st.binary()
    | st.builds(str.encode, strung_from(OF_LISTS, 20), st.sampled_from(["utf-16-le", "utf-32", "gb18030"]))
)
def test_any_text_or_bytes_are_a_class_list_or_are_refused(content):
    check_class_list(content)


@settings(max_examples=20)
@given(st.sampled_from(["sims-register.xlsx", "french-class.ods", "one-name-column.xls"]), st.data())
def test_a_workbook_with_bytes_changed_is_read_or_refused(name, data):
    content = bytearray((SAMPLES / name).read_bytes())
    for place in data.draw(st.lists(st.integers(4, len(content) - 1), max_size=4)):
        content[place] ^= data.draw(st.integers(1, 255))

    check_class_list(bytes(content))


def workbook(changes, packing=zipfile.ZIP_DEFLATED):
    """A sample, with the first of each piece of its XML replaced."""
    made = io.BytesIO()
    with zipfile.ZipFile(SAMPLES / "sims-register.xlsx") as old, zipfile.ZipFile(made, "w", packing) as new:
        for name in old.namelist():
            part = old.read(name).decode()
            for piece, replacement in changes.items():
                part = part.replace(piece, replacement, 1)
            new.writestr(name, part)
    return made.getvalue()


def one_long_text_in_many_cells():
    rows = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(100, 1100))
    return workbook({"<si><t>": "<si><t>" + "a" * 1_000_000, "</sheetData>": rows + "</sheetData>"})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (one_long_text_in_many_cells, "unpacks"),
        (lambda: workbook({}, zipfile.ZIP_BZIP2), "neither text nor a spreadsheet"),
        (lambda: workbook({"<worksheet": '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'}), "damaged"),
        (lambda: b"Al,Bo,Cy,Di" + b", Jr" * 100_000, "2,000 rows"),
        # Composed in one piece, these would outlast the suite's time limit.
        (lambda: ("a" + "\u0301" * 500_000 + "\u0316" * 500_000).encode(), "No students"),
    ],
    ids=["shared text", "bzip2", "entities", "suffixes", "accents"],
)
def test_a_small_file_that_would_take_the_servers_memory_or_time_is_refused(make, cause):
    with pytest.raises(Problem, match=cause):
        sources.from_file(make())
