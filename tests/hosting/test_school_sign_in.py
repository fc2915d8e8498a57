"""Chromium, the app and a real provider. tests/web/test_school_sign_in.py has the rules for linking."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright
from sqlalchemy import select
from werkzeug.test import Client

from classroom.app import Settings, close_app, create_app
from classroom.server.lanes import Lanes
from classroom.services.identity import account_links, accounts, openid_connect
from classroom.services.identity.provider import MOST_WAITING, Provider
from classroom.store.db import db
from classroom.store.models import OutsideAccount
from scripts import chromium
from tests.browser.screens import HOST
from tests.hosting import real_provider
from tests.hosting.programs import eventually
from tests.hosting.real_provider import CLIENT_SECRET
from tests.support.cast import PASSWORD
from tests.support.people import TeacherAtDesk, page_of
from tests.support.servers import free_port, in_a_thread, serving

DISCOVERY = "/.well-known/openid-configuration"
PEOPLE = {
    "birch": {"email": "Birch@example.com", "email_verified": True, "name": "Bea Birchfake"},
    "unverified": {"email": "birch@example.com", "email_verified": False},
    "stranger": {"email": "oak@elsewhere.example", "email_verified": True, "name": "Nia Notreal"},
}


@pytest.fixture(scope="module")
def port():
    return free_port()


@pytest.fixture(scope="module")
def running_provider(tmp_path_factory, port):
    return_to = f"http://{HOST}:{port}/sign-in/school/back"
    with real_provider.running(tmp_path_factory.mktemp("provider"), return_to) as provider:
        yield provider


@pytest.fixture
def provider(running_provider, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    running_provider.starts_afresh(people=PEOPLE)
    return running_provider


@pytest.fixture(scope="module")
def browser():
    path = chromium.find() or pytest.fail("No Chromium was found. scripts/check.py installs one.")
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


@pytest.fixture
def page(browser, port):
    with browser.new_context(base_url=f"http://{HOST}:{port}", timezone_id="America/Denver") as context:
        yield context.new_page()


@pytest.fixture
def secret():
    return CLIENT_SECRET


@pytest.fixture
def school(data, port, provider, secret):
    settings = Provider(provider.issuer, "classroom", secret, "Oakfake ID", frozenset({"example.com"}))
    app = create_app(Settings(data, public_url=f"http://{HOST}:{port}", provider=settings), migrate=False)
    with in_a_thread(app, port):
        yield app
    close_app(app)


def press(page, button):
    page.get_by_role("button", name=button, exact=True).click()


def log_in(page, username):
    page.get_by_label("Username").fill(username)
    press(page, "Log in")


def sign_in(page, username="birch", at="/sign-in"):
    page.goto(at)
    press(page, "Sign in with Oakfake ID")
    log_in(page, username)


def sign_in_by_password(page, email):
    page.goto("/sign-in")
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    page.wait_for_url("**/classes")


def is_in_room_9(page):
    expect(page.get_by_role("heading", name="Room 9")).to_be_visible()


def is_refused(page, school, heading):
    expect(page.locator("h1")).to_have_text(heading)
    page.goto("/classes")
    assert "/sign-in" in page.url
    assert links_in(school) == []


def links_in(app):
    with app.app_context():
        rows = db.session.scalars(select(OutsideAccount))
        return [(each.issuer, each.subject, each.teacher.email) for each in rows]


@pytest.mark.parametrize(
    "kind",
    [{}, {"emailInToken": True, "clientAuth": "client_secret_post"}],
    ids=["usual", "email in the token, secret in the body"],
)
def test_a_verified_email_in_the_schools_domain_signs_in_and_goes_on(school, provider, page, cast, kind):
    provider.changes(**kind)
    wanted = f"/classes/{cast.other_room.id}/settings"

    sign_in(page, at=wanted)

    is_in_room_9(page)
    assert page.url.endswith(wanted)
    assert links_in(school) == [(provider.issuer, "birch", "birch@example.com")]


def test_the_next_person_at_the_browser_has_to_log_in_again(school, page):
    sign_in(page)
    press(page, "Sign out")

    press(page, "Sign in with Oakfake ID")

    expect(page.get_by_label("Username")).to_be_visible()


def test_an_invitation_makes_an_account_that_the_provider_then_signs_in(school, provider, page):
    with school.app_context():
        page.goto(f"/welcome/{account_links.issue()}")
    press(page, "Continue with Oakfake ID")
    log_in(page, "stranger")
    expect(page.get_by_label("Your name")).to_have_value("Nia Notreal")
    press(page, "Create my account")
    press(page, "Sign out")

    sign_in(page, "stranger")

    page.wait_for_url("**/classes**")
    assert links_in(school) == [(provider.issuer, "stranger", "oak@elsewhere.example")]
    with school.app_context():
        assert accounts.with_email("oak@elsewhere.example").time_zone == "America/Denver"


def test_she_links_an_account_while_signed_in(school, provider, page):
    sign_in_by_password(page, "birch@example.com")
    page.goto("/account")
    page.get_by_label("Your password here, to confirm").fill(PASSWORD)
    press(page, "Link my account")
    log_in(page, "stranger")

    expect(page.locator(".notice")).to_have_text("From now on, you can sign in with Oakfake ID.")
    assert links_in(school) == [(provider.issuer, "stranger", "birch@example.com")]


def test_a_wrong_state_is_refused(school, provider, page):
    provider.changes(swaps={"state": "someone-elses"})

    sign_in(page)

    is_refused(page, school, "That sign-in is out of date")


@pytest.mark.parametrize(
    ("fault", "logged"),
    [
        ({"swaps": {"nonce": "someone-elses"}}, "nonce"),
        ({"swaps": {"code_challenge": "x" * 43}}, "invalid_grant"),
        ({"tokenSeconds": -600}, "expired"),
        ({"publishes": "another"}, "bad_signature"),
    ],
    ids=["wrong nonce", "wrong PKCE challenge", "expired token", "unpublished key"],
)
def test_a_bad_token_is_refused_and_the_log_says_why(school, provider, page, caplog, fault, logged):
    provider.changes(**fault)

    sign_in(page)

    is_refused(page, school, "Signing in with Oakfake ID didn’t work")
    assert logged in caplog.text


@pytest.mark.parametrize("secret", ["a-secret-with-a-typo"])
def test_a_wrong_client_secret_is_named_in_the_log_and_not_quoted(school, page, caplog, secret):
    sign_in(page)

    is_refused(page, school, "Signing in with Oakfake ID didn’t work")
    assert "invalid_client" in caplog.text
    assert secret not in caplog.text


def test_signing_in_goes_on_working_when_the_keys_are_rotated(school, provider, page):
    for key in ("first", "second"):
        provider.changes(key=key)
        sign_in(page)
        is_in_room_9(page)
        press(page, "Sign out")


@pytest.mark.parametrize("username", ["stranger", "unverified"])
def test_a_strangers_domain_or_an_unverified_email_links_nothing(school, page, username):
    with school.app_context():
        accounts.create("Nia Notreal", PEOPLE["stranger"]["email"], PASSWORD)

    sign_in(page, username)

    is_refused(page, school, "That account isn’t linked to a teacher here")


def test_canceling_at_the_provider_leads_back(school, page):
    page.goto("/sign-in")
    press(page, "Sign in with Oakfake ID")
    press(page, "Cancel")

    is_refused(page, school, "Oakfake ID didn’t sign you in")


@pytest.mark.parametrize(("path", "trickles"), [("/token", False), ("/jwks", True)])
def test_a_provider_that_hangs_on_the_way_back_gives_a_plain_message(
    school, provider, page, monkeypatch, path, trickles
):
    page.goto("/sign-in")
    press(page, "Sign in with Oakfake ID")
    page.get_by_label("Username").wait_for()
    provider.changes(hangsAt=path, trickles=trickles)
    monkeypatch.setattr(openid_connect, "SECONDS_TO_WAIT", 2.0)

    log_in(page, "birch")

    is_refused(page, school, "Oakfake ID isn’t answering")
    provider.changes(hangsAt=None)


def test_requests_that_wait_for_the_provider_hold_up_no_other(school, provider, cast, monkeypatch):
    monkeypatch.setattr(openid_connect, "SECONDS_TO_WAIT", 300.0)
    provider.changes(hangsAt=DISCOVERY)
    # Each is signed in, and so has used a database connection.
    teachers = [TeacherAtDesk(school, cast.room).signs_in() for _ in range(MOST_WAITING + 1)]
    lanes = Lanes(school, width=1, largest_body=10_000)

    def send(teacher, method, path):
        browser = Client(lanes)
        browser.set_cookie("classroom", teacher.client.get_cookie("classroom").value)
        token = page_of(browser.get("/sign-in")).select_one("[name=csrf_token]")["value"]
        return browser.open(path, method=method, data={"csrf_token": token}, buffered=True).status_code

    with ThreadPoolExecutor(MOST_WAITING) as pool:
        waiting = [pool.submit(send, each, "POST", "/sign-in/school") for each in teachers[1:]]
        try:
            eventually(lambda: provider.hanging() == MOST_WAITING)
            with school.app_context():
                assert db.engine.pool.checkedout() == 0
            assert send(teachers[0], "POST", "/sign-in/school") == 503
            assert send(teachers[0], "GET", "/classes") == 200
            assert send(teachers[0], "POST", "/sign-out") == 302
            assert not any(each.done() for each in waiting)
        finally:
            provider.changes(hangsAt=None)


def served(data, port, provider):
    environment = os.environ | {
        "CLASSROOM_OIDC_ISSUER": provider.issuer,
        "CLASSROOM_OIDC_CLIENT_ID": "classroom",
        "CLASSROOM_OIDC_CLIENT_SECRET": CLIENT_SECRET,
        "CLASSROOM_OIDC_NAME": "Oakfake ID",
        "CLASSROOM_OIDC_DOMAINS": "example.com",
    }
    return serving("--data", data, "--public-url", f"http://{HOST}:{port}", port=port, env=environment)


def test_one_server_finishes_what_another_began(data, port, provider, page):
    with served(data, port, provider):
        page.goto("/sign-in")
        press(page, "Sign in with Oakfake ID")
        page.get_by_label("Username").wait_for()
    with served(data, port, provider):
        log_in(page, "birch")

        is_in_room_9(page)


def test_with_passwords_off_and_the_provider_hanging_the_administrator_signs_in(
    school, provider, page, cast, monkeypatch
):
    school.config["PROVIDER"] = replace(school.config["PROVIDER"], allows_passwords=False)
    monkeypatch.setattr(openid_connect, "SECONDS_TO_WAIT", 0.5)
    provider.changes(hangsAt=DISCOVERY)
    page.goto("/sign-in")
    press(page, "Sign in with Oakfake ID")
    expect(page.locator("h1")).to_have_text("Oakfake ID isn’t answering")

    page.get_by_role("link", name="Start again").click()
    page.get_by_text("The administrator’s password").click()
    page.get_by_label("Email").fill(cast.room.email)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")

    expect(page.get_by_role("heading", name="Room 3")).to_be_visible()
