"""Tokens and passwords stay out of logs, and the files that hold them are their owner's alone."""

import logging
import os
import re
import sqlite3
import sys
from contextlib import closing
from urllib.parse import urlencode

import pytest

from classroom.app import Settings, close_app, create_app
from classroom.services.identity import account_links, accounts
from classroom.services.operations import backups
from classroom.store.engine import DATABASE_FILE
from tests.support.cast import PASSWORD
from tests.support.people import Visitor
from tests.support.servers import Remote, serving

has_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")


def test_an_error_that_quotes_a_token_and_a_password_is_logged_without_them(app, caplog, monkeypatch):
    def fail(*arguments):
        raise RuntimeError(f"Could not store {arguments}")

    with app.app_context():
        token = account_links.issue()
    monkeypatch.setattr(account_links, "accept_invitation", fail)
    app.testing = False

    with caplog.at_level(logging.DEBUG):
        reply = Visitor(app).submits(f"/welcome/{token}", name="Ann", email="a@b.example", password=PASSWORD)

    assert reply.status_code == 500
    assert "/welcome/<token:token> [POST]" in caplog.text
    assert "RuntimeError: Could not store" in caplog.text
    for secret in (token, PASSWORD):
        assert secret not in caplog.text + reply.text


@pytest.mark.sqlite
def test_the_real_server_prints_no_secret_even_when_every_query_fails(app, data, cast, tmp_path):
    with app.app_context():
        links = [f"/welcome/{account_links.issue()}", cast.children["Maya"].link, f"/setup/{'5e' * 12}"]
    log = tmp_path / "log"

    with log.open("w") as errors, serving("--data", data, stderr=errors) as server:
        browser = Remote(server.url)
        assert [browser.request(link).status_code for link in links] == [200] * 3
        token = re.search(
            r'name="csrf_token"[^>]* value="([^"]+)', browser.request("/sign-in").data.decode()
        )[1]
        with closing(sqlite3.connect(data / DATABASE_FILE)) as database:
            for table in ("account_links", "students", "teachers"):
                database.execute(f"ALTER TABLE {table} RENAME TO lost_{table}")
        form = urlencode({"csrf_token": token, "email": cast.room.email, "password": PASSWORD}).encode()
        replies = [*map(browser.request, links), browser.request("/sign-in", form)]

    printed = server.printed + log.read_text()
    assert [each.status_code for each in replies] == [500] * 4
    assert printed.count("Exception on /") == 4
    for secret in (*(link.rpartition("/")[2] for link in links), PASSWORD, token, app.secret_key):
        assert secret not in printed


def open_to_others(folder):
    return [path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077]


@has_modes
@pytest.mark.sqlite
def test_the_database_its_log_and_its_backups_are_made_private_whatever_the_umask(tmp_path, request):
    usual = os.umask(0)
    request.addfinalizer(lambda: os.umask(usual))
    app = create_app(Settings(tmp_path / "data"))
    with app.app_context():
        accounts.create("Ann", "a@b.example", PASSWORD)
        backups.back_up_if_due()
        database = backups.database_file()
    backups.back_up(database, tmp_path / "copy.sqlite3")
    backups.restore(tmp_path / "copy.sqlite3", tmp_path / "restored" / DATABASE_FILE)

    names, unguarded = {path.name for path in tmp_path.rglob("*")}, open_to_others(tmp_path)
    close_app(app)

    assert names >= {f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm", "backups"}
    assert unguarded == []


@has_modes
@pytest.mark.sqlite
def test_a_database_that_was_copied_in_is_made_private(data):
    for suffix in ("", "-wal", "-shm"):
        (data / f"{DATABASE_FILE}{suffix}").touch()
        (data / f"{DATABASE_FILE}{suffix}").chmod(0o666)

    app = create_app(Settings(data))
    unguarded = open_to_others(data)
    close_app(app)

    assert unguarded == []
