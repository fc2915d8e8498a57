from dataclasses import replace

import pytest
from hypothesis import given, settings

from classroom.game.examples import examples
from classroom.game.formula import Sign
from classroom.game.odds.review import Flaw
from classroom.game.odds.reviewer import flaws_of, review
from classroom.game.variant import Choice, Variant
from classroom.phrases.odds import how_often, remedy, warning
from classroom.phrases.variants import sentence
from tests.support.positions import CLASSIC, variants

SUBTRACT = Variant.of("a-b", choice=Choice.ANY_ORDER)


@pytest.mark.parametrize(
    ("variant", "flaws"),
    [
        (CLASSIC, []),
        (SUBTRACT, [Flaw.NEVER_SHUT]),
        (Variant.of("a+b-c"), [Flaw.HOPELESS]),
        (Variant.of("a+b", tiles=12), [Flaw.HOPELESS]),
        (replace(Variant.of("9a", sides=10), digits=True), [Flaw.TOO_EASY]),
        (Variant.of("a*b", sides=10, tiles=12), [Flaw.NO_MOVE, Flaw.SHORT, Flaw.LONG_MOVES]),
        (Variant.of("a*b*c", tiles=12), [Flaw.NO_MOVE, Flaw.SHORT, Flaw.LONG_MOVES]),
        (Variant.of("a±b", choice=Choice.ANY_ORDER), [Flaw.DODGE]),
    ],
)
def test_each_flaw_is_found_and_its_remedy_mends_it(variant, flaws):
    found = review(variant).warnings

    assert list(found) == flaws
    for flaw, mended in found.items():
        assert flaws_of(mended.variant) == [], flaw
        assert 0.03 <= mended.odds.shut_chance <= 0.6


def test_plain_subtraction_is_offered_bigger_dice():
    mended = review(SUBTRACT).warnings[Flaw.NEVER_SHUT]

    assert remedy(SUBTRACT, mended).startswith("With 20-sided dice, this is shut about 1 game in 21")


def test_the_classics_targets_and_facts():
    found = review(CLASSIC)

    assert found.targets == pytest.approx({total: (6 - abs(total - 7)) / 36 for total in range(2, 13)})
    assert list(found.facts[Sign.ADD].values()) == pytest.approx([1 / 36] * 36)


def test_a_roll_of_zero_is_a_calculation_too():
    found = review(SUBTRACT)

    assert found.calculations == pytest.approx(found.odds.random_rolls * 6 / 5)


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, "never"),
        (0.071432, "about 1 game in 14"),
        (0.000247, "about 1 game in 4,000"),
        (0.42, "about 4 games in 10"),
    ],
)
def test_chances_are_put_as_a_teacher_would(chance, words):
    assert how_often(chance) == words


@settings(max_examples=40)
@given(variants(most_tiles=6))
def test_any_variant_can_be_put_into_words(variant):
    found = review(variant)
    said = [sentence(variant), *(warning(flaw, found) for flaw in found.warnings)]
    said += [remedy(variant, mended) for mended in found.warnings.values() if mended]

    assert all(each.endswith(".") and "None" not in each and "With ," not in each for each in said)
    assert all(sum(each.move) in (0, each.target) for each in examples(variant))


@pytest.mark.parametrize(
    ("variant", "flaw", "words"),
    [
        (
            replace(Variant.of("a+b-c"), second_chances=1),
            Flaw.HOPELESS,
            "With 3 second chances, this",
        ),
        (
            replace(Variant.of("a+b+c", "a+b-c", tiles=12, choice=Choice.ANY_ORDER), second_chances=3),
            Flaw.TOO_EASY,
            "With 1 second chance, this",
        ),
    ],
)
def test_more_or_fewer_second_chances_are_the_first_remedy(variant, flaw, words):
    assert remedy(variant, review(variant).warnings[flaw]).startswith(words)


@pytest.mark.parametrize(("chances", "words"), [(0, "end the game at once"), (1, "use up a second chance")])
def test_a_first_roll_with_no_move_ends_only_a_game_without_second_chances(chances, words):
    found = review(replace(Variant.of("a*b", sides=10, tiles=12), second_chances=chances))

    assert words in warning(Flaw.NO_MOVE, found)
