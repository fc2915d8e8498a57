"""`classroom move-to-postgres`."""

from argparse import Namespace

from flask_babel import gettext as _

from classroom.cli.database_url import checked
from classroom.cli.options import AddParser, add_data, check_has_data, settings_from
from classroom.services.errors import Problem
from classroom.services.operations import to_postgresql
from classroom.store.engine import DATABASE_FILE


def add_to(add_parser: AddParser) -> None:
    about = _("copy all data into the empty PostgreSQL database that CLASSROOM_DATABASE_URL names")
    parser = add_parser("move-to-postgres", help=about, description=about)
    add_data(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    url = checked(settings_from(options))
    if url.get_driver_name() != "psycopg":
        raise Problem(_("Set CLASSROOM_DATABASE_URL to the postgresql:// address of an empty database."))
    check_has_data(options.data)
    counts = to_postgresql.to_postgresql(options.data / DATABASE_FILE, url)
    for table, count in counts.items():
        print(f"{count:>10}  {table}")
    print(_("Every row was copied and counted, and %(folder)s is as it was.", folder=options.data))
    print(_("Now start each server afresh, with CLASSROOM_DATABASE_URL set."))
