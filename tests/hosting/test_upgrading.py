"""A school that was on PostgreSQL before the latest migration."""

import gzip
from contextlib import closing
from sqlite3 import connect

import pytest
from alembic import command
from sqlalchemy import MetaData

from classroom.store import engine, migrate, transfer, versions
from tests.store.test_stored import STORED
from tests.support import databases

FILLED_IN = (
    "SELECT id, active_at IS NULL, preset FROM lessons",
    "SELECT student_id, lesson_id, has_met_goal, preset FROM members",
    "SELECT id, preset FROM matches",
    "SELECT id, target, open_tiles FROM tries",
)


@pytest.mark.parametrize("version", versions.known()[:-1])
def test_postgresql_is_migrated_to_the_same_rows_as_sqlite(version, empty_database, tmp_path):
    file = tmp_path / engine.DATABASE_FILE
    file.write_bytes(gzip.decompress((STORED / f"{version}.sqlite3.gz").read_bytes()))
    with (
        engine.opened(databases.url_of(empty_database)) as server,
        engine.opened(engine.database_url(tmp_path)) as own,
    ):
        with server.begin() as connection, closing(connect(file)) as source:
            command.upgrade(migrate.alembic_config(connection), version)
            (tables := MetaData()).reflect(connection, only=lambda name, _: name != "alembic_version")
            for table in tables.sorted_tables:
                transfer._copy_rows(source, connection, table)

        found = []
        for each in (server, own):
            migrate.upgrade(each, back_up=False)
            with each.connect() as connection:
                found.append([set(map(tuple, connection.exec_driver_sql(query))) for query in FILLED_IN])

    assert found[0] == found[1]
    assert all(any(row[-1] for row in rows) for rows in found[0])
