"""`classroom export`."""

import sys
from argparse import Namespace
from pathlib import Path

from flask_babel import gettext as _

from classroom.cli.options import AddParser, add_data, opened, settings_from
from classroom.services.errors import Problem
from classroom.services.evidence.scope import Scope
from classroom.services.reports import exports, spreadsheets
from classroom.services.school import classes


def add_to(add_parser: AddParser) -> None:
    parser = add_parser("export", help=_("write a class’s records, as a teacher would download them"))
    add_data(parser)
    parser.add_argument("--class", dest="code", required=True, metavar="CODE", help=_("the class code"))
    parser.add_argument("--what", choices=list(exports.TABLES), default="tries", help=_("default: tries"))
    parser.add_argument("--format", choices=list(spreadsheets.WRITERS), default="csv", help=_("default: csv"))
    parser.add_argument("--out", type=Path, metavar="FILE", help=_("default: standard output"))
    parser.set_defaults(run=run)


def run(options: Namespace) -> None:
    with opened(settings_from(options), must_exist=True):
        school_class = classes.with_code(options.code)
        if school_class is None:
            raise Problem(_("No class has the code %(code)s.", code=options.code))
        chunks = exports.as_file(options.what, options.format, Scope.of_class(school_class))
        if options.out is None:
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.flush()
        else:
            with options.out.open("wb") as file:
                file.writelines(chunks)
