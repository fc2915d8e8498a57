"""A real Chromium with touch, which reaches the server by a name, as tablets do."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from classroom.services.play.screen import celebrations
from scripts import chromium
from tests.browser.screens import HOST, Tablet, sign_in_by_request
from tests.support.servers import in_a_thread

expect.set_options(timeout=15_000)

GIVEN_UP = ("htmx:afterRequest", "htmx:sendAbort", "htmx:sendError")
"""htmx logs these when a page is left in mid-poll. A request that really fails is also logged by Chromium."""

LEAN = (
    # It replaces Playwright's list, of which these two matter here. The rest make a new frame for each page.
    "--disable-features=HttpsUpgrades,PaintHolding,RenderDocument,ProactivelySwapBrowsingInstance",
    "--disable-audio-output",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--num-raster-threads=1",
    "--js-flags=--single-threaded --max-opt=1 --min-semi-space-size=16",
)
"""Fewer processes and threads, and no optimizing of short-lived scripts. It saves a sixth of the browser's work."""


@pytest.fixture(scope="session")
def browser():
    path = chromium.find() or pytest.fail("No Chromium was found. scripts/check.py installs one.")
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    # With no memory for pixels, Chromium lays a page out as usual but draws none of it, which saves much of its work.
    undrawn = [] if os.environ.get("CLASSROOM_SCREENSHOTS") else ["--force-gpu-mem-available-mb=0"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=[rules, "--no-proxy-server", *LEAN, *undrawn]
        )


@pytest.fixture
def celebrates():
    """A test of the cards at a game's end overrides it. In any other they would come between two taps."""
    return False


@pytest.fixture(autouse=True)
def cards_only_if_wanted(celebrates, monkeypatch):
    if not celebrates:
        usual = celebrations.for_tablet
        monkeypatch.setattr(
            celebrations, "for_tablet", lambda tablet: [each | {"cards": []} for each in usual(tablet)]
        )


@pytest.fixture
def port(app):
    """The test's own app, in a thread, so that its dice can be loaded."""
    with in_a_thread(app) as port:
        yield port


@pytest.fixture
def expected_errors():
    """Add a piece of any console error that the test causes on purpose."""
    return []


@pytest.fixture
def open_page(browser, expected_errors):
    """Opens a browser of its own. The test fails on any error in its console, as a request to another host is."""
    contexts, errors = [], []

    def open_one(port, size=(1024, 768), **options):
        viewport = {"width": size[0], "height": size[1]}
        # Animations take time, and a tap waits for them. A test of anything that moves asks for them.
        options.setdefault("reduced_motion", "reduce")
        context = browser.new_context(
            base_url=f"http://{HOST}:{port}", viewport=viewport, has_touch=True, **options
        )
        context.set_default_timeout(15_000)
        context.on("console", lambda message: message.type == "error" and errors.append(message.text))
        context.on("weberror", lambda error: errors.append(str(error.error)))
        contexts.append(context)
        return context.new_page()

    yield open_one
    for context in contexts:
        context.close()
    harmless = [*expected_errors, *GIVEN_UP]
    assert [error for error in errors if not any(piece in error for piece in harmless)] == []


@pytest.fixture
def tablet(port, open_page, cast, dice):
    """Opens a child's link on a tablet of their own."""

    def sign_in(name="Maya", *, is_paced=False, **options):
        if is_paced:
            options.setdefault("reduced_motion", "no-preference")
        page = open_page(port, **options)
        page.goto(cast.children[name].link)
        return Tablet(page, dice, is_paced=is_paced)

    return sign_in


@pytest.fixture
def laptop(app, port, open_page, cast):
    """The teacher's browser, signed in, with no page open yet."""
    page = open_page(port, size=(1366, 768))
    sign_in_by_request(page, app, cast.room)
    return page
