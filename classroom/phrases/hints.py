"""What a child is told after a wrong try or a tap on Help. Short, and never a scolding."""

from flask_babel import lazy_gettext as _
from flask_babel import ngettext

from classroom.game.message import Message

HINTS = {
    "read-die": _("Which number does the die show?"),
    "count-dots": _("Tap each dot on the die, and count."),
    "add-nothing": _("Adding 0 changes nothing."),
    "count-on": _("Start at %(start)s and count on %(count)s."),
    "double": _("It’s a double! What is %(number)s and %(number)s?"),
    "near-double": _("Double %(number)s, then add 1 more."),
    "make-ten": _("%(start)s and %(gap)s make %(ten)s. Then add %(rest)s more."),
    "ten-and-ones": _("That’s one ten and %(ones)s ones."),
    "count-on-tens": _("Start at %(start)s and count on %(tens)s, in tens."),
    "add-tens-first": _("Add %(tens)s to %(start)s first. Then add %(ones)s."),
    "take-nothing": _("Taking away 0 changes nothing."),
    "take-all": _("You have %(whole)s and take them all away. What is left?"),
    "count-back": _("Start at %(start)s and count back %(count)s."),
    "count-up": _("Count up from %(start)s to %(end)s. How many steps?"),
    "back-to-ten": _("Take away %(gap)s to get to %(ten)s. Then take away %(rest)s more."),
    "take-tens-first": _("Take %(tens)s from %(start)s first. Then take away %(ones)s."),
    "times-zero": _("Think of groups with nothing in them. How many in all?"),
    "times-one": _("Think of just one group. How many are in it?"),
    "times-ten": _("Count by tens, %(number)s times."),
    "count-by-fives": _("Count by fives, %(number)s times."),
    "ten-groups-less-one": _("Find 10 × %(number)s, then take away one %(number)s."),
    "double-twice": _("Double %(number)s, then double again."),
    "double-and-one-more": _("Double %(number)s, then add one more %(number)s."),
    "five-groups-and-one": _("Find 5 × %(number)s, then add one more %(number)s."),
    "five-groups-and-two": _("Find 5 × %(number)s, then add 2 × %(number)s."),
    "double-four-groups": _("Find 4 × %(number)s, then double it."),
    "times-tens": _("Find %(number)s × %(count)s. The answer is that many tens."),
    "split-factor": _("Find %(number)s × %(tens)s and %(number)s × %(ones)s, then add them."),
    "think-multiply": _("How many groups of %(size)s make %(whole)s?"),
    "big-tile-first": _("Pick the biggest tile that fits in %(target)s. How much more do you need?"),
    "compare-tiles": _("Look at each tile. Does it fit in %(target)s?"),
    "look-again": _("There is a way to make %(target)s. Try a big tile first."),
    "too-much": _("That makes %(total)s. You need less, to make %(target)s."),
    "too-little": _("That makes %(total)s. You need more, to make %(target)s."),
    "read-line": _("Don’t add. Type the open tiles from left to right."),
    "find-ten": _("%(first)s and %(second)s make 10. Then add the rest."),
    "biggest-first": _("Start with %(start)s. Add one tile at a time."),
    "tell-number": _("It’s %(answer)s. Now you tap it in."),
    "tell-tiles": _("Try %(tiles)s. Tap the glowing tiles."),
    "tell-no-move": _("These tiles can’t make it. Tap the glowing button."),
}


def say(hint: Message) -> str:
    if hint.key == "too-many-tiles":
        count = int(hint.numbers["count"])
        return ngettext(
            "Good adding! But use just %(num)s tile.", "Good adding! But use %(num)s tiles or fewer.", count
        )
    return str(HINTS[hint.key]) % hint.numbers
