"""Joins the browser's modules into static/js/bundles/, after any of them changes: python3 scripts/bundle.py

The bundles are committed, so that only someone who changes JavaScript needs Node.js.
"""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

ESBUILD = "esbuild@0.28.2"
SCRIPTS = Path(__file__).resolve().parent.parent / "static" / "js"
FOLDERS = ("play", "teacher")
# Names are kept, so that an error in a browser's console can be read.
OPTIONS = ("--bundle", "--format=esm", "--target=safari15", "--minify-syntax", "--minify-whitespace")


def bundle_of(folder: str) -> Path:
    return SCRIPTS / "bundles" / f"{folder}.js"


def first_line(folder: str) -> str:
    """It changes whenever the bundle would."""
    sources = sorted(path.read_text(encoding="utf-8") for path in (SCRIPTS / folder).rglob("*.js"))
    digest = hashlib.sha256("\0".join([ESBUILD, *OPTIONS, *sources]).encode()).hexdigest()[:16]
    return f"// Made from ../{folder}/ by scripts/bundle.py. Do not edit. {digest}"


def main() -> None:
    npx = shutil.which("npx") or sys.exit("Bundling needs Node.js: install it.")
    for folder in FOLDERS:
        command = [npx, "--yes", ESBUILD, f"{folder}/main.js", *OPTIONS]
        made = subprocess.run(command, cwd=SCRIPTS, stdout=subprocess.PIPE)
        if made.returncode:
            sys.exit(made.returncode)
        bundle_of(folder).write_bytes(f"{first_line(folder)}\n".encode() + made.stdout)


if __name__ == "__main__":
    main()
