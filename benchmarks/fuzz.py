"""Fuzzes the formula or the class-list reader with atheris. docs/security.md has the command.

Further arguments go to libFuzzer. An input that breaks a promise is saved in the current folder.
"""

import io
import sys
import tempfile
import zipfile
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

with atheris.instrument_imports(include=["classroom"]):
    from tests.security.readers import check_class_list, check_formula

SAMPLES = sorted((ROOT / "tests/services/rosters/samples").glob("*-*"))
FORMULAS = ["a+b", "(a × b) − c", "2a ± b", "[A plus b] times 10 = ?", "a ÷ b +/- c", "100 : (a x b)"]
# Changing a ZIP's bytes only ever breaks its checksums, so an input may stand for one part of a workbook.
PARTS = [
    (sample.read_bytes(), name)
    for sample in SAMPLES
    if zipfile.is_zipfile(sample)
    for name in zipfile.ZipFile(sample).namelist()
    if name.endswith(("content.xml", "sheet1.xml", "sharedStrings.xml", "workbook.xml"))
]


def formula(data: bytes) -> None:
    check_formula(data.decode(errors="replace"))


def class_list(data: bytes) -> None:
    is_part = data and data[0] < len(PARTS)
    check_class_list(_workbook_with(*PARTS[data[0]], data[1:]) if is_part else data)


def _workbook_with(workbook: bytes, replaced: str, part: bytes) -> bytes:
    made = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(made, "w") as new:
        for name in old.namelist():
            new.writestr(name, part if name == replaced else old.read(name))
    return made.getvalue()


def _class_lists() -> list[bytes]:
    parts = [
        bytes([n]) + zipfile.ZipFile(io.BytesIO(book)).read(name) for n, (book, name) in enumerate(PARTS)
    ]
    return [sample.read_bytes() for sample in SAMPLES] + parts


def main() -> None:
    readers = {
        "formula": (formula, [each.encode() for each in FORMULAS]),
        "class-list": (class_list, _class_lists()),
    }
    if len(sys.argv) < 2 or sys.argv[1] not in readers:
        sys.exit(f"Usage: fuzz.py {{{','.join(readers)}}} [libFuzzer's options]")
    reader, seeds = readers[sys.argv[1]]
    # libFuzzer ends the process itself, so nothing could delete this afterwards.
    corpus = Path(tempfile.mkdtemp(prefix="corpus-", dir="."))
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], "-max_total_time=300", "-timeout=30", *sys.argv[2:], str(corpus)], reader)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
