from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.game.presets import PRESETS
from classroom.game.reading import from_text
from classroom.game.roll import Roll, readings_of
from classroom.learning.facts import SETS, Facts, is_fact
from classroom.learning.families import at_home, home_game
from classroom.learning.levels.level import usual_form
from classroom.learning.levels.path import HOME, INDEX, LEVELS, TOP
from classroom.learning.memory import UNSEEN
from classroom.phrases.hints import HINTS

SEVENS = [f"{each} × 7" for each in range(2, 8)]
DAYS = st.text("rx", max_size=5)


def facts_of(answers, today=10, is_missing=False):
    """By fact, an r or an x for each day from the first."""
    remembered = {}
    for question, days in answers.items():
        for day, each in enumerate(days, 1):
            before = remembered.get(question, UNSEEN)
            remembered[question] = before.after(
                day, each == "r", 2000, is_missing and question.split()[1] in "−÷"
            )
    return Facts((), remembered=remembered, today=today)


def game_for(facts, level):
    return home_game.game_of(facts, at_home.working_on(facts, level), at_home.known_by_heart(facts), level)


def is_true(equation):
    return len({from_text(side).value for side in equation.split(" = ")}) == 1


def holds_together(game):
    rolls = list(product(game.questions, repeat=2))
    assert len(rolls) == 36
    for each in game.learning + game.knows:
        assert sum(each in roll for roll in rolls) >= 11
    assert Counter(game.tiles) == Counter(from_text(each.text).value for each in game.questions)
    example = game.example
    assert example.question in (game.learning or game.questions)
    assert example.hint.key in HINTS
    if example.is_counted:
        assert example.steps[-1] == str(example.question.answer)
    else:
        assert all(map(is_true, example.steps)), example
    assert game.is_counting or is_true(example.question.answered)


@pytest.mark.parametrize("level", INDEX)
@settings(max_examples=12)
@given(st.data(), st.booleans())
def test_at_every_level_the_game_asks_each_fact_listed_in_three_turns_of_ten(level, data, is_missing):
    # A child also meets facts of the next few levels, while theirs is being found.
    met = [text for text, home in HOME.items() if is_fact(text) and home <= INDEX[level] + 3]
    facts = facts_of(
        data.draw(st.dictionaries(st.sampled_from(met), DAYS, max_size=12)), is_missing=is_missing
    )

    game = game_for(facts, level)

    holds_together(game)
    assert [each.text for each in game.learning] == list(map(str, at_home.working_on(facts, level)))[:4]
    if not game.is_counting:
        hardest = max(INDEX[level], INDEX["one-more"])
        assert all(HOME[usual_form(each.text)] <= hardest for each in set(game.questions) - set(game.knows))


@pytest.mark.parametrize("key", PRESETS)
@settings(max_examples=4)
@given(st.data())
def test_after_any_preset_the_game_asks_the_facts_that_were_missed_in_it(key, data):
    variant = PRESETS[key].variant
    rolls = data.draw(st.lists(st.tuples(*map(st.sampled_from, variant.dice)), min_size=6, max_size=6))
    asked = {usual_form(each.text) for dice in rolls for each in readings_of(variant, Roll(dice))}
    missed = set(filter(is_fact, asked))

    game = game_for(facts_of(dict.fromkeys(missed, "x")), LEVELS[TOP].key)

    holds_together(game)
    assert len(missed & {each.text for each in game.questions}) >= min(len(missed), 4) == len(game.learning)


@pytest.mark.parametrize("is_missing", [False, True])
def test_every_fact_has_a_worked_example_that_is_true(is_missing):
    for fact in {each.usual for facts in SETS.values() for each in facts}:
        game = game_for(facts_of({str(fact): "x"}, is_missing=is_missing), LEVELS[TOP].key)

        assert game.example.question.text == str(fact)
        holds_together(game)


def test_the_strategy_is_the_one_that_fits_the_most_of_their_facts():
    facts = facts_of({"3 × 4": "xxx", "7 × 8": "xx", "6 × 7": "x", "7 × 9": "x"})

    example = game_for(facts, "tables-mixed").example

    assert (example.hint.key, example.steps) == (
        "five-groups-and-two",
        ["5 × 8 = 40", "2 × 8 = 16", "40 + 16 = 56"],
    )
    assert [each.text for each in example.also_for] == ["6 × 7", "7 × 9"]


def test_a_long_run_of_steps_is_shown_from_its_start():
    example = game_for(facts_of({"42 ÷ 7": "x"}), LEVELS[TOP].key).example

    assert (example.steps, example.skips) == (["7 × 1 = 7", "7 × 2 = 14", "7 × 6 = 42"], True)


def test_a_missing_number_is_asked_at_home_as_it_was_in_class():
    (question,) = game_for(facts_of({"9 − 3": "x"}, is_missing=True), "take-10").learning

    assert (question.asked, question.answered) == ("3 + ? = 9", "3 + 6 = 9")


def test_a_child_who_is_still_counting_covers_what_the_dice_show():
    game = game_for(facts_of({}), "dots-4")

    assert (game.is_counting, game.tiles, game.example.steps) == (True, [1, 2, 3, 4, 5, 6], ["1", "2", "3"])


def test_a_child_who_is_beyond_the_facts_practices_their_own_level():
    game = game_for(facts_of({"6 × 7": "rrr", "2 + 3": "r"}), "parentheses")

    assert sum("(" in each.text for each in game.questions) == 5


@pytest.mark.parametrize(
    ("days", "then", "now", "learned"),
    [("xrr", 0, 11, 11), ("rrr", 11, 11, 0), ("rrx", 11, 0, 0), ("xxx", 0, 0, 0), ("rrxrr", 11, 11, 0)],
)
def test_then_and_now_are_judged_by_one_rule(days, then, now, learned):
    gain = at_home.then_and_now(facts_of(dict.fromkeys(SEVENS, days)))

    assert (gain.since, gain.facts, gain.then, gain.now, gain.learned) == (1, 11, then, now, learned)


def test_a_child_who_never_misses_shows_no_gain_however_many_facts_come_up():
    facts = facts_of({**dict.fromkeys(SEVENS, "rrrr"), "2 × 3": "rr", "2 × 4": "r", "2 × 5": "r"})

    gain = at_home.then_and_now(facts)

    assert (gain.facts, gain.then, gain.now, gain.knew_most) == (13, 13, len(facts.known), True)


def test_a_fact_that_has_not_been_asked_for_months_is_not_counted_as_lost():
    facts = facts_of({**dict.fromkeys(SEVENS, "r" * 70), "2 × 3": "rr"}, today=70)

    assert (at_home.then_and_now(facts).then, at_home.then_and_now(facts).now) == (11, 11)


@pytest.mark.parametrize("answers", [{}, dict.fromkeys(SEVENS, "xr"), dict.fromkeys(SEVENS[:4], "xrr")])
def test_there_is_no_comparison_without_a_later_day_for_five_facts(answers):
    assert at_home.then_and_now(facts_of(answers)) is None
