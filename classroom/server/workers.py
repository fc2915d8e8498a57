"""A worker process: the app, in its lanes, and the threads that work beside it."""

import gc
import itertools
import multiprocessing
import os
import random
import sys
import threading
import time
from functools import partial

from flask import Flask
from flask_babel import gettext as _

from classroom import no_console
from classroom.app import Settings, close_app, create_app, first_page
from classroom.server import awake, process
from classroom.server.lanes import Lanes
from classroom.services.evidence import upkeep
from classroom.services.operations import backups, fault_messages
from classroom.services.play import waiting
from classroom.store import faults
from classroom.web import warming
from classroom.web.restores import recovery as recovery_app

# SQLite gives up the interpreter dozens of times in an action, and gets it back from a report after this long.
_SECONDS_TO_SWITCH = 0.001
# More than a page makes, so that its objects are freed before the collector has looked at them.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
_SECONDS_TO_FIRST_BACKUP, _SECONDS_BETWEEN_LOOKS = 5, 900
_SECONDS_BETWEEN_ROUNDS = (20, 40)


def serve(settings: Settings, workers: int, welcome: str) -> None:
    """Prints `welcome` once the server answers, and returns when it is stopped."""
    process.serve(settings, workers, partial(start, settings), partial(print, welcome, flush=True))


def start(settings: Settings) -> Lanes:
    no_console.log_in(settings.data)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    app = create_app(settings, migrate=False)
    if not settings.database_url:
        app.config["RUNNING_IN"] = settings.data
        threading.Thread(target=awake.keep_while_needed, args=(app,), daemon=True).start()
    threading.Thread(target=_back_up_daily, args=(app,), daemon=True).start()
    threading.Thread(target=waiting.watch_the_clock, daemon=True).start()
    warming.warm_up(app)
    # The collector would otherwise walk every imported module again and again, for a tenth of a second each time.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(_SECONDS_TO_SWITCH)
    # PostgreSQL takes many writes at once, and makes each wait on the network.
    lanes = Lanes(app, width=4 if settings.database_url else 1, largest_body=app.config["MAX_CONTENT_LENGTH"])
    lanes.right_of_way.watch(app)
    threading.Thread(target=_keep_summaries_up, args=(app, lanes), daemon=True).start()
    threading.Thread(target=_exit_when_stalled, args=(lanes,), daemon=True).start()
    return lanes


def start_recovery(settings: Settings, fault: faults.Fault) -> Flask:
    no_console.log_in(settings.data)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    make_ready = partial(_make_ready, settings)
    return recovery_app.create(settings.data, settings.port, settings.public_url, fault, make_ready)


def _make_ready(settings: Settings) -> str:
    app = create_app(settings)
    try:
        return first_page(app)
    finally:
        close_app(app)


def _exit_when_stalled(lanes: Lanes) -> None:
    """Only a new worker gets back the threads that wait on vanished tablets. Nothing is lost with the old one."""
    lanes.bodies.wait_until_stalled(process.THREADS // 2)
    print(
        _("Too many requests never finished arriving, so the server is starting afresh."),
        file=sys.stderr,
        flush=True,
    )
    os._exit(1)


def _back_up_daily(app: Flask) -> None:
    """In a worker, since SQLite must not be open in the parent when that forks another."""
    # Workers wake at different times, so the first one's backup spares the others.
    time.sleep(random.uniform(0, _SECONDS_TO_FIRST_BACKUP))
    for look in itertools.count():
        with app.app_context():
            try:
                backups.look_after(app.config["LISTEN_PORT"], has_just_started=look == 0)
            except faults.ERRORS as error:
                why = fault_messages.why_not_copied(error)
                print(_("The daily backup was not made. %(why)s", why=why), file=sys.stderr, flush=True)
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def _keep_summaries_up(app: Flask, lanes: Lanes) -> None:
    rounds = upkeep.Rounds()
    while True:
        with app.app_context(), lanes.right_of_way.giving_way():
            try:
                rounds.make()
            except Exception as error:
                # Reports are right without summaries, and whoever next opens a page is told of a fault.
                if faults.fault_of(error) is None:
                    app.logger.exception("The summaries were not brought up to date")
        time.sleep(random.uniform(*_SECONDS_BETWEEN_ROUNDS))


def _stop_with_parent() -> None:
    """A worker whose parent was killed would go on holding the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
