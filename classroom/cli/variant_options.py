"""A variant, as command-line options."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from flask_babel import gettext as _

from classroom.cli.options import whole_number
from classroom.game.message import BadFormula, BadVariant, Refusal
from classroom.game.number_lists import parse_numbers
from classroom.game.variant import (
    MAX_SECOND_CHANCES,
    MAX_TILES,
    SIDES,
    Choice,
    Variant,
    dice_needed,
    one_to,
    rules_from,
)
from classroom.phrases.refusals import explain
from classroom.services.errors import Problem


def add_to(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(_("the variant"))
    group.add_argument(
        "--rule", action="append", metavar="FORMULA", help=_("a formula over the dice a, b, c (default: a+b)")
    )
    choice = group.add_mutually_exclusive_group()
    choice.add_argument("--any-order", action="store_true", help=_("students choose the order of the dice"))
    choice.add_argument("--dealt", action="store_true", help=_("the game picks the rule"))
    dice = group.add_mutually_exclusive_group()
    dice.add_argument("--sides", type=int, choices=SIDES, help=_("the size of the dice (default: 6)"))
    dice.add_argument(
        "--faces", action="append", type=_numbers, metavar="2,3,4", help=_("own faces, once per die")
    )
    group.add_argument("--digits", action="store_true", help=_("the target is the value’s digits added"))
    group.add_argument(
        "--tiles", type=_numbers, default=(9,), metavar="N|2,4,6", help=_("1 to N (default: 9), or a list")
    )
    group.add_argument("--one-die", action="store_true", help=_("roll one die once the open tiles are low"))
    group.add_argument(
        "--max-tiles", type=whole_number(1, MAX_TILES), metavar="N", help=_("tiles per move, at most")
    )
    group.add_argument("--line", action="store_true", help=_("score the open tiles read as one number"))
    group.add_argument(
        "--second-chances",
        type=whole_number(0, MAX_SECOND_CHANCES),
        default=0,
        metavar="N",
        help=_("times a stuck player may roll again, 0 to 3 (default: 0)"),
    )


def variant_from(options: Namespace) -> Variant:
    try:
        rules = rules_from(options.rule or ["a+b"])
        count = dice_needed(rules)
        if options.faces and len(options.faces) != count:
            raise Problem(_("Give --faces once for each die: the rules use %(count)s.", count=count))
        return Variant(
            rules=rules,
            dice=tuple(options.faces or [one_to(options.sides or 6)] * count),
            tiles=options.tiles if len(options.tiles) > 1 else one_to(options.tiles[0]),
            choice=Choice.ANY_ORDER
            if options.any_order
            else Choice.DEALT
            if options.dealt
            else Choice.AS_ROLLED,
            digits=options.digits,
            one_die=options.one_die,
            max_tiles=options.max_tiles,
            line=options.line,
            second_chances=options.second_chances,
        )
    except BadFormula as mistake:
        where = {"formula": mistake.text, "position": mistake.position + 1, "why": explain(mistake)}
        raise Problem(_("In “%(formula)s”, at character %(position)s: %(why)s", **where)) from None
    except BadVariant as refusal:
        raise Problem(explain(refusal)) from None


def _numbers(text: str) -> tuple[int, ...]:
    try:
        numbers = parse_numbers(text)
    except Refusal:
        numbers = ()
    if not numbers:
        raise ArgumentTypeError(_("must be whole numbers, such as 2,4,6 or 2-9"))
    return numbers
