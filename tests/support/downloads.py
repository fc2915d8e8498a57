"""Makers of long downloads, which the real process imports, and a way to hold one back."""

import os
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


def once_there_is(gate, *_what):
    """Notes its process and a temporary file beside the gate, and waits for the gate to be made."""
    with tempfile.NamedTemporaryFile() as scratch:
        gate.with_name("starting").write_text(scratch.name)
        gate.with_name("starting").replace(gate.with_name(f"started-{os.getpid()}"))
        while not gate.exists():
            time.sleep(0.02)
    if gate.read_text() == "fail":
        raise SystemExit(1)
    yield b"the file"


@dataclass(frozen=True)
class Gate:
    file: Path

    def open(self, outcome="succeed"):
        self.file.with_name("opening").write_text(outcome)
        self.file.with_name("opening").replace(self.file)

    def started(self):
        """Each process's id, and its temporary file. It waits for the first."""
        while not (files := list(self.file.parent.glob("started-*"))):
            time.sleep(0.02)
        return {int(file.name.partition("-")[2]): Path(file.read_text()) for file in files}

    def __call__(self, *what):
        return once_there_is(self.file, *what)
