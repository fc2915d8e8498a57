"""Installs what the checks need, then runs them all: python3 scripts/check.py [--quick] [pytest's arguments]"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import chromium
import environment

BIOME = "@biomejs/biome@2.6.11"
QUICK = "--quick"
NOT_QUICK = ("browser", "cli", "faults", "scripts", "security", "server", "services/operations", "store")
"""The folders of tests that start browsers and servers."""
MEMORY, ROOM_NEEDED = "/dev/shm", 2 * 1024**3


def main() -> None:
    environment.prepare("dev")
    python = str(environment.PYTHON)
    checks = {
        "ruff lint": [python, "-m", "ruff", "check"],
        "ruff format": [python, "-m", "ruff", "format", "--check"],
        "mypy": [python, "-m", "mypy"],
        "import-linter": [str(environment.PROGRAMS / "lint-imports")],
    }
    # More than the cores, since tests of browsers and servers spend part of their time waiting.
    workers = min((os.cpu_count() or 1) + (0 if QUICK in sys.argv else 2), 6)
    pytest = [python, "-m", "pytest", "-q", "-n", str(workers), "--dist", "worksteal"]
    pytest += ["-o", "tmp_path_retention_policy=failed"]
    if QUICK in sys.argv:
        pytest += ["-m", "not slow", *(f"--ignore=tests/{folder}" for folder in NOT_QUICK)]
    else:
        os.environ[chromium.SETTING] = chromium.find(python) or chromium.install(python)
        checks.update(biome())
    pytest += [each for each in sys.argv[1:] if each != QUICK]

    # Tests start hundreds of Pythons, each of which would compile the app again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if failed := failures(checks, pytest):
        sys.exit(f"Failed: {', '.join(failed)}.")


def failures(linters: "dict[str, list[str]]", pytest: "list[str]") -> "list[str]":
    """The linters run beside the tests, and report after them."""
    with ThreadPoolExecutor(1) as beside:
        linted = beside.map(output_of, linters.values())
        print("== pytest", flush=True)
        # Or on a clean checkout every worker would compile every test. The run itself reports any error.
        output_of([*pytest, "--collect-only"])
        failed = (
            ["pytest"] if subprocess.call(pytest, cwd=environment.ROOT, env=os.environ | in_memory()) else []
        )
        for name, result in zip(linters, linted, strict=True):
            print(f"\n== {name}", flush=True)
            sys.stdout.buffer.write(result.stdout)
            if result.returncode:
                failed.append(name)
    return failed


def output_of(command: "list[str]") -> "subprocess.CompletedProcess[bytes]":
    return subprocess.run(command, cwd=environment.ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def in_memory() -> "dict[str, str]":
    """Where it can, it keeps the tests' files off the disk, for which each of their commits would wait."""
    if sys.platform != "linux" or not os.access(MEMORY, os.W_OK):
        return {}
    # A container's is often tiny, or runs no programs.
    is_fit = shutil.disk_usage(MEMORY).free > ROOM_NEEDED and not os.statvfs(MEMORY).f_flag & os.ST_NOEXEC
    return {"TMPDIR": MEMORY} if is_fit else {}


def biome() -> "dict[str, list[str]]":
    npx = shutil.which("npx")
    if npx:
        return {"Biome": [npx, "--yes", BIOME, "ci", "--error-on-warnings"]}
    if os.environ.get("CI"):
        sys.exit("CI must run Biome, which needs Node.js: install it.")
    print("Node.js was not found, so Biome will not check the JavaScript and CSS.")
    return {}


if __name__ == "__main__":
    main()
