"""Starts the app's own child processes. This file is also the first thing that a background one runs."""

import gc
import os
import signal
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import IO

if sys.platform == "win32":
    _NO_WINDOW = subprocess.CREATE_NO_WINDOW
else:
    _NO_WINDOW = 0

# Without -P, a script's neighbors would hide the standard library's modules of the same name.
_PYTHON = (sys.executable, "-P")


def start_in_background(
    module: str, *arguments: str, output: IO[bytes] | int = subprocess.PIPE
) -> subprocess.Popen[bytes]:
    """Calls the module's `main(*arguments)` at the lowest priority, with a pipe for its standard input."""
    return subprocess.Popen(
        [*_PYTHON, __file__, module, *arguments],
        stdin=subprocess.PIPE,
        stdout=output,
        creationflags=_NO_WINDOW,
    )


def run(script: str, *arguments: str, given: bytes, seconds: float) -> subprocess.CompletedProcess[bytes]:
    """Runs a file that imports nothing from this package. Raises `TimeoutExpired` after `seconds`."""
    return subprocess.run(
        [*_PYTHON, script, *arguments],
        input=given,
        capture_output=True,
        timeout=seconds,
        creationflags=_NO_WINDOW,
    )


def _run_in_background(module: str, *arguments: str) -> None:
    # Ctrl+C reaches every process in the window, and is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Before the imports, which take a second.
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)
    # The parent may have found the package by its working folder alone.
    home = str(Path(__file__).resolve().parent.parent)
    if home not in sys.path:
        sys.path.insert(0, home)
    # As in __main__.py.
    gc.disable()
    main = import_module(module).main
    gc.freeze()
    gc.enable()
    main(*arguments)


if __name__ == "__main__":
    _run_in_background(*sys.argv[1:])
