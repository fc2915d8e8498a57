"""python -m tests.store.stored: stores a made-up school as this version writes it, for later versions to open.

All but the last two accounts is done through requests. Beside the database goes what its teacher and children saw.
"""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from classroom.app import Settings, close_app, create_app
from classroom.game.formats import FORMATS
from classroom.services.evidence import upkeep
from classroom.services.identity import account_links, accounts, outside_accounts
from classroom.services.identity.provider import Identity
from classroom.store.db import db
from classroom.store.models import SchoolClass
from tests.support import checks
from tests.support.bot import Bot
from tests.support.cast import PASSWORD, Child, fill_with_cast
from tests.support.dice import LoadedDice
from tests.support.levels import plays_knowing, starts_own_levels
from tests.support.people import Pupil, TeacherAtDesk
from tests.support.school_files import ASH, ELM, imports, sheet
from tests.support.staged import meetings
from tests.support.world import news, sees

HERE = Path(__file__).parent
PHASES = ("roll", "answer", "tiles", "tally", "over")
NAMES = ("Ada", "Björn", "Chidi", "Dee", "Émile", "Fern", "Gus", "Hana", "Ivo", "Jo")
SEEN = ("step", "phase", "why", "tiles", "open", "dice", "target", "score", "best", "stars")


def children_of(app, desk):
    with app.app_context():
        students = db.session.get_one(SchoolClass, int(desk.class_page.split("/")[-1])).students
        return [Child(each.id, each.name, f"/go/{each.link_token}", each.password) for each in students]


def play_until(pupils, phase, random):
    """Each has shut a tile or more by then."""
    bots = [Bot(each, random) for each in pupils]
    for _ in range(300):
        for bot in bots:
            state = bot.pupil.looks()
            if state["phase"] == phase and all(each.tries > 1 for each in bots):
                return
            if state["phase"] != "waiting":
                bot.acts()
    sys.exit(f"No game came to {phase}.")


def play_every_phase(app, desk, name, random):
    desk.class_page = desk.submits("/classes/new", name=name, names="\n".join(NAMES)).request.path
    children = children_of(app, desk)
    pairs = [children[first : first + 2] for first in range(0, len(children), 2)]
    desk.groups(name, *pairs, duel_turns=3)
    pupils = []
    for pair, phase in zip(pairs, PHASES, strict=True):
        pupils += (own := [Pupil(app, each) for each in pair])
        # Nobody adds up a duel.
        play_until(own, "tiles" if (name, phase) == ("duel", "tally") else phase, random)
    return pupils


def fill_the_other_tables(app, cast, desk, random):
    maya, ben, cleo = children_of(app, desk)[:3]
    desk.submits("/variants/new", dice="3", signs=["+", "×"], board="12", name="Our own")
    lesson = desk.starts("1", tally="steps")
    for child in (maya, ben):
        Bot(Pupil(app, child), random).plays_games(2)
    desk.presses(f"{lesson}/students/{maya.id}/sign-ins/1", really=cleo.id)
    desk.ends(lesson)
    desk.ends(desk.starts("doubles", also_offered=["1", "classic"]))
    desk.presses(
        f"/students/{children_of(app, desk)[-1].id}/move",
        to=desk.submits("/classes/new", name="Room 4").request.path.split("/")[-1],
    )
    desk.presses("/account/links", form_key="made-up")
    last_year = desk.submits("/classes/new", name="Last year").request.path
    desk.submits(f"{last_year}/next-year", name="This year")
    desk.presses(f"/students/{children_of(app, desk)[-1].id}/left")
    desk.presses(f"{desk.class_page}/co-teachers", email=cast.other_room.email)
    desk.presses(f"/students/{ben.id}", first="Ben", last="Bogus", language="es", supports=["pictures"])
    desk.sets_homework(children=[maya], goal=1)
    Bot(Pupil(app, maya), random).plays_games(1)
    paused = desk.groups("duel", [maya])
    desk.groups("round", [ben, cleo])
    against_the_computer, sharing = Pupil(app, maya), Pupil(app, ben)
    sharing.is_joined_by(cleo)
    for each in (against_the_computer, sharing):
        each.rolls()
    desk.presses(f"{paused}/pause")


def play_at_own_levels(app, desk):
    """One child is placed and held, one is in a second chance where she moved them, and one is being placed."""
    desk.class_page = desk.submits("/classes/new", name="Levels", names="Kit\nLux\nMo").request.path
    placed, moved, new = children_of(app, desk)
    starts_own_levels(desk)
    desk.presses(f"/students/{placed.id}/level", range=":two-digit-differences")
    desk.presses(f"/students/{moved.id}/level", range=":", level="times-7")
    pupils = [Pupil(app, each) for each in (placed, moved, new)]
    plays_knowing(pupils[0], "halves", 45)
    sees(pupils[0])
    news(pupils[1])
    for pupil, phase in zip(pupils[1:], ("quick", "tiles"), strict=True):
        play_until([pupil], phase, Random(2))
    return pupils


def play_at_a_station(app, desk, random):
    """One child is in a third game, and the projector has shown the class's picture."""
    desk.class_page = desk.submits("/classes/new", name="Stations", names="Noor\nOtto").request.path
    lesson = desk.starts(station="y")
    pupil = Pupil(app, children_of(app, desk)[0])
    Bot(pupil, random).plays_games(2)
    news(pupil)
    play_until([pupil], "tiles", random)
    desk.opens(f"{lesson}/projector")
    return [pupil]


def take_checks(app, desk):
    """One child has finished a check, and has a goal and a note. The other is in the middle of one."""
    desk.class_page = desk.submits("/classes/new", name="Checks", names="Pia\nQuin").request.path
    desk.starts()
    checks.gives(desk, every=1)
    finished, in_one = (Pupil(app, each) for each in children_of(app, desk))
    checks.takes(finished, right=9)
    checks.answers(in_one, 5, right=3)
    meetings.sets_goal(desk, finished.child, started=0)
    meetings.notes(desk, finished.child, "Ten frames, with Quin")
    return [in_one]


def set_up_the_school(app, desk):
    """A class from the school's file, whose teacher is linked to a provider, and an invitation for a coach."""
    imports(desk, sheet(f"501,Ida,Invented,3A,{ASH}", f"502,Jon,Joke,3B,{ELM}"))
    desk.presses("/account/links?coach=1", form_key="for a coach")
    with app.app_context():
        outside_accounts.link(accounts.with_email("ash@example.com"), Identity("https://id.example", "1"))
        account_links.accept_invitation(
            account_links.issue(for_coach=True), "Test Coach", "coach@example.com", PASSWORD, "UTC"
        )


def fill(app):
    with app.app_context():
        cast = fill_with_cast()
    desk, random = TeacherAtDesk(app, cast.room).signs_in(), Random(1)
    fill_the_other_tables(app, cast, desk, random)
    classes, pupils = [desk.class_page], []
    for name in FORMATS:
        pupils += play_every_phase(app, desk, name, random)
        classes.append(desk.class_page)
    pupils += play_at_own_levels(app, desk)
    classes.append(desk.class_page)
    pupils += play_at_a_station(app, desk, random)
    classes.append(desk.class_page)
    pupils += take_checks(app, desk)
    classes.append(desk.class_page)
    set_up_the_school(app, desk)
    with app.app_context():
        # As a server does in the background.
        assert all(map(upkeep.catch_up, upkeep.class_ids()))
    figures = {}
    for desk.class_page in classes:
        figures[desk.class_page] = {what: desk.exports(what) for what in ("students", "games")}
    return {
        "made": datetime.now(UTC).isoformat(),
        "teacher": {"email": cast.room.email, "password": PASSWORD},
        "figures": figures,
        "children": [
            {"child": vars(each.child), "saw": {key: each.looks()[key] for key in SEEN}} for each in pupils
        ],
    }


def store(folder):
    app = create_app(Settings(folder), roller=LoadedDice())
    app.testing = True
    seen = fill(app)
    close_app(app)
    with closing(sqlite3.connect(folder / "classroom.sqlite3")) as database:
        database.execute("VACUUM")
        (version,) = database.execute("SELECT version_num FROM alembic_version").fetchone()
    for suffix, content in (
        ("sqlite3", (folder / "classroom.sqlite3").read_bytes()),
        ("json", json.dumps(seen).encode()),
    ):
        # One that is stored is never made again: it would no longer be what that version wrote.
        with (HERE / f"{version}.{suffix}.gz").open("xb") as file:
            file.write(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        store(Path(scratch))
