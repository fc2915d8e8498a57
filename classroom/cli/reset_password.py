"""`classroom reset-password`."""

from argparse import Namespace

from flask_babel import gettext as _

from classroom.cli.options import AddParser, add_data, opened, settings_from
from classroom.services.errors import Problem
from classroom.services.identity import account_links, accounts
from classroom.services.operations import installation


def add_to(add_parser: AddParser) -> None:
    parser = add_parser("reset-password", help=_("print a one-time link that sets a new password"))
    parser.add_argument("email", metavar="EMAIL")
    add_data(parser)
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    with opened(settings_from(options), must_exist=True) as app:
        teacher = accounts.with_email(options.email)
        if teacher is None:
            raise Problem(_("No account has the email %(email)s.", email=options.email))
        path = app.url_map.bind("").build("accounts.by_link", {"token": account_links.issue(teacher)})
        print(installation.teachers_address() + path)
