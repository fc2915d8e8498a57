"""python -m tests.releases COMMIT: records what this version offers to programs, once it is released."""

import json
import sys
import tempfile
from pathlib import Path

from classroom.app import Settings, close_app, create_app
from tests.releases import interface

if __name__ == "__main__":
    (commit,) = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder)))
        close_app(app)
    # A record is never made again: it would no longer be what that release offered.
    with Path(__file__).with_name(f"{commit}.json").open("x", encoding="utf-8") as file:
        print(json.dumps(interface.of_this_version(app), indent=1, ensure_ascii=False), file=file)
