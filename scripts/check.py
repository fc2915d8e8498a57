"""Installs what the checks need, then runs them all: python3 scripts/check.py [--quick] [pytest's arguments]"""

import os
import shutil
import subprocess
import sys

import chromium
import environment

BIOME = "@biomejs/biome@2.6.11"
QUICK = "--quick"
NOT_QUICK = ("browser", "cli", "faults", "scripts", "security", "server", "services/operations", "store")
"""The folders of tests that start browsers and servers."""


def main() -> None:
    environment.prepare("dev")
    python = str(environment.PYTHON)
    checks = {
        "ruff lint": [python, "-m", "ruff", "check"],
        "ruff format": [python, "-m", "ruff", "format", "--check"],
        "mypy": [python, "-m", "mypy"],
        "import-linter": [str(environment.PROGRAMS / "lint-imports")],
    }
    # One more than the cores, since browser tests spend part of their time waiting.
    workers = min((os.cpu_count() or 1) + 1, 6)
    pytest = [python, "-m", "pytest", "-q", "-n", str(workers), "--dist", "worksteal"]
    if QUICK in sys.argv:
        pytest += ["-m", "not slow", *(f"--ignore=tests/{folder}" for folder in NOT_QUICK)]
    else:
        os.environ[chromium.SETTING] = chromium.find(python) or chromium.install(python)
        checks.update(biome())
    checks["pytest"] = [*pytest, *(each for each in sys.argv[1:] if each != QUICK)]

    failed = []
    for name, command in checks.items():
        print(f"\n== {name}", flush=True)
        if subprocess.call(command, cwd=str(environment.ROOT)) != 0:
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}.")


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
