import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import make_url

from classroom.services.identity import accounts
from tests.hosting.programs import with_database
from tests.support.databases import connected
from tests.support.servers import run


@pytest.mark.parametrize("command", ["move-to-postgres", "reset-password maple@example.com"])
@pytest.mark.parametrize(
    ("part", "cause"),
    [("password", "authentication failed"), ("database", "does not exist"), ("port", "refused")],
)
def test_a_server_that_lets_nobody_in_is_one_line_without_the_password(
    empty_database, cast_folder, command, part, cause
):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        wrong = {"password": "hunter2", "database": "nothing_here", "port": deaf.getsockname()[1]}
        url = make_url(empty_database).set(**{part: wrong[part]})
        setting = with_database(url.render_as_string(hide_password=False))
        result = run(*command.split(), "--data", cast_folder[0], env=setting, encoding="utf-8")

    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1
    assert cause in result.stderr
    assert url.password not in result.stderr + result.stdout


def test_servers_that_start_together_all_find_the_database_ready(empty_database):
    def start(_number):
        # Each in a process of its own, since Alembic's context is global.
        return run(
            "reset-password", "nobody@example.com", env=with_database(empty_database), encoding="utf-8"
        )

    with ThreadPoolExecutor(3) as pool:
        assert {result.stderr for result in pool.map(start, range(3))} == {
            "No account has the email nobody@example.com.\n"
        }


def test_play_goes_on_after_postgresql_drops_every_connection(maya):
    maya.rolls(6, 3)
    with connected(os.environ["CLASSROOM_DATABASE_URL"]) as connection:
        dropped = connection.exec_driver_sql(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        ).all()

    assert dropped
    assert maya.answers(9)["right"]


def test_a_nul_in_a_form_is_no_fault(teacher):
    teacher.client.delete_cookie("classroom")
    reply = teacher.submits("/sign-in", email="maple\0@example.com", password="wrong")
    with teacher.app.app_context():
        found = accounts.with_email("maple\0@example.com")

    assert (reply.request.path, found) == ("/sign-in", None)
    assert reply.status_code < 500
