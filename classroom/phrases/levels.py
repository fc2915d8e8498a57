"""Each level's name, and its strategy as a child is told it, on the level's `example`."""

from typing import Any, NamedTuple

from flask_babel import lazy_gettext as _

from classroom.learning.levels.learner import PLACING
from classroom.learning.levels.level import LEVEL_PREFIX, OWN_LEVEL


class Words(NamedTuple):
    name: Any
    strategy: Any


_TIMES = {
    2: _("2 × 7 is double 7."),
    10: _("10 × 7 is 7 tens."),
    5: _("5 × 7 is half of 10 × 7."),
    4: _("For 4 × 7, double 7, then double again."),
    3: _("3 × 7 is double 7, and one more 7."),
    9: _("9 × 7 is 10 × 7, take away one 7."),
    6: _("6 × 7 is 5 × 7, and one more 7."),
    8: _("8 × 7 is double 4 × 7."),
    7: _("7 × 8 is 5 × 8, and 2 × 8 more."),
}

LEVEL_WORDS = {
    "dots-4": Words(_("Dots to 4"), _("Count each dot once. The last number tells how many.")),
    "dots-6": Words(_("Dots to 6"), _("5 is 4 dots, and one more.")),
    "one-more": Words(_("One more"), _("One more than 3 is the next number when you count.")),
    "sums-5": Words(_("Sums to 5"), _("Start at 3, and count on 2.")),
    "take-5": Words(_("Taking from 5"), _("Start with 5, take 2 away, and count what is left.")),
    "add-1-2": Words(_("Adding 1 and 2"), _("Start at the bigger number, 6, and count on 2.")),
    "sums-10": Words(_("Sums to 10"), _("Keep 5 in your head, and count on 3.")),
    "partners-10": Words(_("Partners of 10"), _("You have 7. How many more fill the ten?")),
    "take-10": Words(_("Taking from 10 or less"), _("For 8 − 5, think: 5 and what make 8?")),
    "doubles": Words(_("Doubles"), _("6 + 6 is two fives, and two more.")),
    "ten-and-more": Words(_("Ten and some more"), _("10 + 4 is one ten and 4 ones.")),
    "near-doubles": Words(_("Near doubles"), _("6 + 7 is double 6, and one more.")),
    "making-ten": Words(_("Making ten"), _("8 and 2 make 10. Then add the other 3.")),
    "halves": Words(_("Halves"), _("For 14 − 7, think of the double: 7 and 7 make 14.")),
    "back-through-ten": Words(_("Back through ten"), _("Take away 3 to get to 10. Then take away 2 more.")),
    "facts-20": Words(_("All facts to 20"), _("For 15 − 9, count up: 1 to get to 10, and 5 more.")),
    "three-dice": Words(_("Three dice"), _("Look for an easy pair. 6 and 4 make 10. Then add 3.")),
    "tens": Words(_("Adding and subtracting tens"), _("40 + 30 is 4 tens and 3 tens.")),
    "two-digit-sums": Words(_("Two-digit sums"), _("Add the tens first: 34 + 20. Then add 5.")),
    "two-digit-differences": Words(
        _("Two-digit differences"), _("Take away the tens first: 57 − 20. Then take away 3.")
    ),
    **{f"times-{n}": Words(_("The %(number)s times table", number=n), how) for n, how in _TIMES.items()},
    **{
        f"divide-{n}": Words(
            _("Dividing by 10 and by 1") if n == 10 else _("Dividing by %(number)s", number=n),
            _("For %(whole)s ÷ %(size)s, think: what times %(size)s makes %(whole)s?", whole=6 * n, size=n),
        )
        for n in _TIMES
    },
    "tables-mixed": Words(
        _("All the tables, mixed"), _("Start from a fact that you know. 8 × 6 is 8 × 5, and one more 8.")
    ),
    "times-tens": Words(_("Multiplying tens"), _("30 × 4 is 3 × 4 tens.")),
    "teens-times": Words(_("Multiplying the teens"), _("13 × 4 is 10 × 4, and 3 × 4 more.")),
    "multiply-then": Words(_("Multiply, then add or subtract"), _("Work out 4 × 5 first. Then add 3.")),
    "parentheses": Words(_("Parentheses"), _("Work out what is inside first: 2 + 3. Then multiply by 4.")),
    "four-operations": Words(
        _("All four operations"), _("Take one step at a time: first 24 ÷ 4, and then add 5.")
    ),
}

NAMES_OF_GAMES = {
    OWN_LEVEL: _("Each child’s own level"),
    f"{LEVEL_PREFIX}{PLACING}": _("Finding their level"),
    **{f"{LEVEL_PREFIX}{key}": _("Level: %(name)s", name=words.name) for key, words in LEVEL_WORDS.items()},
}
"""By the key that a lesson or a match stores in place of a preset's."""
