"""Why a child is at their level, in sentences with their counts."""

from datetime import date
from typing import Any

from flask_babel import gettext as _
from flask_babel import lazy_gettext, ngettext

from classroom.game.reading import as_asked
from classroom.learning.levels.learner import ANSWERS_TO_PLACE, RECENT, Change, Why
from classroom.learning.levels.path import INDEX, LEVELS, TOP
from classroom.learning.levels.progress import Progress
from classroom.phrases import conventions
from classroom.phrases.levels import LEVEL_WORDS

NAMED_RANGES: dict[tuple[str | None, str | None], Any] = {
    (None, "two-digit-differences"): lazy_gettext("Adding and subtracting only"),
    ("times-2", "teens-times"): lazy_gettext("Multiplying and dividing"),
}


def level_name(index: int) -> str:
    return str(LEVEL_WORDS[LEVELS[index].key].name)


def why_at_level(progress: Progress) -> str:
    if progress.change is None:
        return _not_yet_placed(progress)
    sentences = [_how_they_came(progress, progress.change), _what_they_know(progress)]
    chosen = progress.learner.chosen
    if chosen and chosen != progress.change:
        sentences.append(
            _(
                "A teacher had moved them to “%(level)s” on %(day)s.",
                level=level_name(INDEX[chosen.level]),
                day=_day(chosen.day),
            )
        )
    if progress.learner.is_kept_from_stepping_back:
        sentences.append(
            _(
                "Only %(right)s of their last %(count)s answers were right, but a teacher has set this level.",
                right=progress.learner.recent.count("1"),
                count=RECENT,
            )
        )
    return " ".join(sentences)


def why_stuck(progress: Progress) -> str:
    level = LEVELS[progress.level]
    asked = (question(each, level.is_missing and each in level.questions) for each in progress.missing)
    return str(
        _(
            "No new level since %(day)s, in %(days)s days at their own level. Keeps missing %(facts)s.",
            day=_day(progress.learner.furthest_since),
            days=progress.learner.days_at_furthest,
            facts=conventions.all_of(asked),
        )
    )


def range_of_levels(lowest: str | None, highest: str | None) -> str:
    if (lowest, highest) in NAMED_RANGES:
        return conventions.mid_sentence(NAMED_RANGES[lowest, highest])
    first, last = level_name(INDEX.get(lowest or "", 0)), level_name(INDEX.get(highest or "", TOP))
    if first == last:
        return str(_("“%(level)s” only", level=first))
    return str(_("“%(first)s” to “%(last)s”", first=first, last=last))


def _not_yet_placed(progress: Progress) -> str:
    right, count = progress.learner.placing or (0, 0)
    if count:
        return str(
            _(
                "Still being placed, with %(count)s of about %(wanted)s questions done and %(right)s right.",
                count=count,
                wanted=ANSWERS_TO_PLACE,
                right=right,
            )
        )
    if met := sum(map(sum, progress.learner.search().outcomes.values())):
        return str(
            ngettext(
                "Not placed yet. Will start near “%(level)s”, going by %(num)s fact that they have met.",
                "Not placed yet. Will start near “%(level)s”, going by %(num)s facts that they have met.",
                met,
                level=level_name(progress.level),
            )
        )
    return str(_("Has not played at their own level yet. Their first games will place them."))


def _how_they_came(progress: Progress, change: Change) -> str:
    if progress.held_from is not None:
        return str(
            _(
                "Held here by a teacher’s range. Otherwise they would be at “%(level)s”.",
                level=level_name(progress.held_from),
            )
        )
    counts = {"day": _day(change.day), "right": change.right, "count": change.of}
    match change.why:
        case Why.PLACED:
            sentence = _(
                "Placed here on %(day)s, after %(right)s right of %(count)s questions from several levels.",
                **counts,
            )
        case Why.JUMPED:
            sentence = _(
                "Jumped ahead on %(day)s, after %(right)s right of %(count)s questions from several levels.",
                **counts,
            )
        case Why.UP:
            sentence = _(
                "Moved up on %(day)s, knowing %(right)s of %(count)s in “%(level)s”.",
                level=level_name(progress.level - 1),
                **counts,
            )
        case Why.BACK:
            sentence = _(
                "Stepped back on %(day)s, with %(right)s of their last %(count)s answers right.", **counts
            )
        case Why.FORGOT:
            sentence = _(
                "Stepped back on %(day)s, having missed %(missed)s of the %(count)s here.",
                missed=change.of - change.right,
                **counts,
            )
        case Why.TEACHER:
            sentence = _("Moved here by a teacher on %(day)s.", **counts)
    return str(sentence)


def _what_they_know(progress: Progress) -> str:
    counts = {
        "known": progress.known,
        "count": len(LEVELS[progress.level].questions),
        "needed": progress.needed,
    }
    if progress.level == TOP:
        sentence = _("Knows %(known)s of %(count)s here, at the last level.", **counts)
    elif progress.is_at_the_limit:
        sentence = _("Knows %(known)s of %(count)s here, where the teacher’s range ends.", **counts)
    elif progress.known >= progress.needed:
        sentence = _(
            "Knows %(known)s of %(count)s here, and can move up on their next day of play.", **counts
        )
    else:
        sentence = _("Knows %(known)s of %(count)s here, and moves up at %(needed)s.", **counts)
    if progress.known < progress.needed and (once := len(progress.questions.right_once)):
        sentence += " " + ngettext(
            "Another %(num)s was right last time.", "Another %(num)s were right last time.", once
        )
    if progress.known_with_pictures:
        sentence += " " + _(
            "Of those known, %(count)s had pictures showing.", count=progress.known_with_pictures
        )
    if by_factors := progress.known_by_missing_factors:
        sentence += " " + ngettext(
            "Of those known, %(num)s was asked as a missing factor.",
            "Of those known, %(num)s were asked as missing factors.",
            by_factors,
        )
    return str(sentence)


def question(text: str, is_missing: bool = False) -> str:
    """As it was asked, on one line. A level may ask for a bare number, which the child counts on the dice."""
    return (
        str(ngettext("%(num)s dot", "%(num)s dots", int(text)))
        if text.isdecimal()
        else as_asked(text, is_missing).replace(" ", "\N{NO-BREAK SPACE}")
    )


def _day(day: int) -> str:
    return conventions.day(date.fromordinal(day))
