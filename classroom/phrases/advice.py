"""What the reports conclude about children, in sentences. Those with words in bold are markup."""

from collections.abc import Sequence

from flask_babel import gettext as _
from flask_babel import ngettext, pgettext
from markupsafe import Markup, escape

from classroom.game.formula import Sign
from classroom.learning.advice import Advice, Kind
from classroom.learning.figures import Accuracy
from classroom.learning.growth import Growth, Trend
from classroom.learning.habits import Avoided, Habits, TwoStep
from classroom.learning.luck import Luck
from classroom.learning.patterns import Pattern
from classroom.phrases.conventions import all_of, mid_sentence, number
from classroom.phrases.measures import DOING
from classroom.phrases.mistakes import MISTAKES

_LEAD_AND_REST = Markup("<b>{}</b> {}")


def counts(accuracy: Accuracy) -> str:
    return str(_("%(right)s of %(questions)s", right=accuracy.right, questions=accuracy.questions))


def to_act_on(advice: Advice, names: Sequence[str]) -> Markup:
    """A name that is markup, such as a link, stays so. Any other is escaped."""
    many = len(names)
    words = {"names": all_of(map(escape, names)), "counts": counts(advice.evidence)}
    if advice.about in DOING:
        words["doing"] = str(DOING[Sign(advice.about)])
    rest = _("(%(counts)s right).", **words)
    match advice.kind:
        case Kind.TABLES:
            tables = (
                pgettext("a times table, as in the 7s", "%(table)ss", table=each) for each in advice.tables
            )
            return Markup(
                ngettext(
                    "<b>%(names)s misses the %(tables)s</b> when %(doing)s (%(counts)s right).",
                    "<b>%(names)s miss the %(tables)s</b> when %(doing)s (%(counts)s right).",
                    many,
                    tables=all_of(tables),
                    **words,
                )
            )
        case Kind.OPERATION:
            lead = ngettext("%(names)s finds %(doing)s hard", "%(names)s find %(doing)s hard", many, **words)
        case Kind.TWO_STEP:
            lead = ngettext(
                "%(names)s finds two-step questions hard",
                "%(names)s find two-step questions hard",
                many,
                **words,
            )
            rest += " " + _(
                "After a miss they often get each step right, so have them say the first answer aloud."
            )
        case Kind.LEVEL:
            lead = ngettext(
                "%(names)s is missing a lot at their own level",
                "%(names)s are missing a lot at their own levels",
                many,
                **words,
            )
            rest = _("(%(counts)s right lately, where four in five is usual).", **words)
        case Kind.GUESSING:
            lead = ngettext(
                "%(names)s guesses until the answer is shown",
                "%(names)s guess until the answer is shown",
                many,
                **words,
            )
            rest = _(
                "(on %(counts)s calculations). Sit beside them for a game; a shown answer earns no star.",
                **words,
            )
        case Kind.PATTERN:
            mistake = MISTAKES[advice.about]
            lead = _("%(names)s: %(mistake)s", mistake=mid_sentence(mistake.name), **words)
            rest = _("(%(counts)s wrong answers).", **words) + f" {mistake.tip}"
        case Kind.AVOIDS:
            lead = ngettext("%(names)s avoids %(doing)s", "%(names)s avoid %(doing)s", many, **words)
            rest = _("(picked in %(counts)s chances).", **words)
        case Kind.READY:
            lead = ngettext(
                "%(names)s is ready for something harder",
                "%(names)s are ready for something harder",
                many,
                **words,
            )
    return _LEAD_AND_REST.format(Markup(lead), rest)


def pattern(found: Pattern) -> Markup:
    return Markup(
        _(
            "<b>%(mistake)s</b> fits %(count)s of their %(all)s latest wrong answers, which is more than chance.",
            mistake=MISTAKES[found.cause].name,
            count=len(found.examples),
            all=found.out_of,
        )
    )


def avoiding(avoided: Avoided) -> Markup:
    return _LEAD_AND_REST.format(
        _("Avoids %(doing)s.", doing=DOING[avoided.sign]),
        _(
            "Given the choice, they picked it %(picked)s times in %(choices)s. "
            "A variant where the game picks the operation would help.",
            picked=avoided.picked,
            choices=avoided.choices,
        ),
    )


def two_step(found: TwoStep) -> Markup:
    """For a child who has had each step right after a miss."""
    sentence = _(
        "Of their latest two-step questions, %(counts)s were right on the first try. "
        "Missed, and then right at each step: %(count)s.",
        counts=counts(found.accuracy),
        count=found.right_in_steps,
    )
    return (
        _LEAD_AND_REST.format(_("Finds two-step questions hard."), sentence)
        if found.is_weak
        else escape(sentence)
    )


def guessing(habits: Habits) -> Markup:
    return _LEAD_AND_REST.format(
        _("Guesses until the answer is shown."),
        _(
            "They did so on %(count)s of their %(all)s latest calculations, with hardly a pause.",
            count=habits.guessed,
            all=habits.calculations,
        ),
    )


def growth(change: Growth) -> str:
    shares = {"earlier": round(100 * change.earlier), "later": round(100 * change.later)}
    sentence: str = _("There is no clear change over time.")
    if change.is_at_own_level:
        sentence = _(
            "At a child’s own level the questions keep pace, so progress shows in levels and facts, not in accuracy."
        )
    elif change.trend is Trend.UP:
        sentence = _(
            "On the same kinds of question, accuracy has risen from %(earlier)s%% to %(later)s%%.", **shares
        )
    elif change.trend is Trend.DOWN:
        sentence = _(
            "On the same kinds of question, accuracy has fallen from %(earlier)s%% to %(later)s%%.", **shares
        )
    return sentence


def choices(luck: Luck) -> str:
    """Over many games."""
    if not luck.is_enough:
        return str(_("Too few choices to tell."))
    if not luck.chose_well:
        return str(_("Shutting the biggest tiles first would help."))
    return str(_("Good choices, unlucky dice.") if luck.was_unlucky else _("Good choices."))


def luck_of_a_game(luck: Luck) -> str:
    points = number(abs(luck.dice), "0.0")
    return str(
        _(
            "Perfect play usually scores %(usual)s. %(dice)s, and their choices added %(choices)s.",
            usual=number(luck.usual, "0.0"),
            dice=_("Bad luck added %(points)s", points=points)
            if luck.dice > 0
            else _("Good luck took off %(points)s", points=points),
            choices=number(luck.choices, "0.0"),
        )
    )
