from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.game import formats
from classroom.game.actions import AddUp, Again, Answer, Help, NoMove, RollDice, Shut
from classroom.game.codec import dump_match, load_match
from classroom.game.game import Phase, Tally
from classroom.game.message import NotAllowed
from classroom.game.play import step
from classroom.game.question import Source
from classroom.game.roll import Roll, fair_dice
from classroom.game.variant import Choice, Variant
from classroom.learning.simulated import Child
from tests.support.positions import CLASSIC, after, board, rolled, taken, variants

PLUS_MINUS = Variant.of("a±b", choice=Choice.ANY_ORDER)
TIMES_THEN = Variant.of("a*b±c", tiles=12)


def tries(game, *actions):
    steps = taken(game, *actions)
    return [(s.tried.ask.skill, s.tried.question_number, s.tried.number, s.tried.is_right) for s in steps]


@pytest.mark.parametrize("tiles", [(9,), (3, 6), (4, 5), (2, 3, 4)])
def test_any_open_tiles_that_make_the_target_can_be_shut(tiles):
    game = after(rolled(6, 3), Answer(0, 9), Shut(tiles))

    assert (game.phase, game.board.open) == (Phase.ROLL, set(range(1, 10)) - set(tiles))


def test_wrong_tries_cost_nothing_and_climb_to_the_top_of_the_ladder():
    steps = taken(rolled(6, 3), Answer(0, 8), Help(0), Answer(0, 7), Answer(0, 6), Answer(0, 9))

    assert [each.tried.help for each in steps] == [0, 1, 2, 3, 3]
    assert (steps[-1].game.target, steps[-1].game.question) == (9, None)


def test_a_missed_reading_is_finished_before_another_is_begun():
    with pytest.raises(NotAllowed):
        after(rolled(6, 3, variant=PLUS_MINUS), Answer(0, 8), Answer(1, 3))


def test_a_missed_reading_of_several_parts_is_asked_a_part_at_a_time():
    steps = taken(rolled(4, 5, 3, variant=TIMES_THEN), Answer(1, 16), Answer(1, 20, 0), Answer(1, 17, 1))

    assert [each.game.current_part.text for each in steps[:2]] == ["4 × 5", "20 − 3"]
    assert (steps[2].game.phase, steps[2].game.target) == (Phase.TILES, 17)


def test_without_a_part_an_answer_is_judged_against_the_whole():
    missed = after(rolled(4, 5, 3, variant=TIMES_THEN), Answer(1, 16))

    assert after(missed, Answer(1, 20)).phase is Phase.ANSWER
    assert after(missed, Answer(1, 17)).phase is Phase.TILES


def test_a_roll_of_zeros_is_answered_and_rolled_again():
    assert after(rolled(3, 3, variant=Variant.of("a-b")), Answer(0, 0)).phase is Phase.ROLL
    assert after(rolled(3, 3, variant=PLUS_MINUS), Answer(1, 0), Answer(0, 6)).target == 6


def test_cannot_make_it_is_judged_on_its_own_target():
    game = rolled(6, 3, variant=PLUS_MINUS, on=". . 3 . . . . . .")

    assert tries(game, Answer(0, 9), NoMove())[1] == ("spot", 2, 1, True)
    assert after(game, Answer(0, 9), NoMove()).phase is Phase.ANSWER
    assert tries(game, Answer(1, 3), NoMove())[1] == ("make", 2, 1, False)


def test_coming_back_to_a_question_on_the_same_roll_is_a_later_try():
    actions = Answer(0, 9), Shut((1,)), Answer(1, 3), Answer(0, 9), Shut((9,))

    assert tries(rolled(6, 3, variant=PLUS_MINUS), *actions) == [
        ("calculate", 1, 1, True),
        ("make", 2, 1, False),
        ("calculate", 3, 1, True),
        ("calculate", 1, 2, True),
        ("make", 2, 2, True),
    ]


def test_too_many_tiles_is_a_wrong_try():
    game = after(rolled(6, 3, variant=replace(CLASSIC, max_tiles=2)), Answer(0, 9), Shut((2, 3, 4)))

    assert (game.phase, game.question.help) == (Phase.TILES, 1)


def test_a_move_may_use_as_many_tiles_as_the_limit():
    game = after(rolled(6, 3, variant=replace(CLASSIC, max_tiles=2)), Answer(0, 9), Shut((4, 5)))

    assert game.moved == (4, 5)


@pytest.mark.parametrize(("dice", "optional"), [((6, 3), "+−"), ((3, 3), "")])
def test_passing_over_a_reading_of_0_is_no_choice_of_operation(dice, optional):
    (first,) = taken(rolled(*dice, variant=Variant.of("a±b")), Answer(0, sum(dice)))

    assert first.tried.ask.optional == optional


def test_a_bare_die_goes_straight_to_the_tiles():
    game = rolled(4, variant=replace(CLASSIC, one_die=True), on="1 . 3 . . . . . .")

    assert (game.phase, game.target, game.readings) == (Phase.TILES, 4, ())
    assert after(game, Shut((1, 3))).score == 0


@pytest.mark.parametrize(
    ("picture", "tally", "phase", "score"),
    [
        ("1 . . 4 . . . . .", Tally.ALONE, Phase.TALLY, None),
        (". . . 4 . . . . .", Tally.ALONE, Phase.OVER, 4),
        ("1 . . 4 . . . . .", Tally.DONE_FOR_THEM, Phase.OVER, 5),
    ],
)
def test_the_score_is_added_up_only_when_there_is_adding_to_do(picture, tally, phase, score):
    game = after(rolled(6, 6, on=picture, tally=tally), Answer(0, 12), NoMove())

    assert (game.phase, game.score) == (phase, score)


def test_a_score_added_a_tile_at_a_time_is_one_question():
    game = after(rolled(1, 1, on="1 . . 4 . . . 8 .", tally=Tally.STEPS), Answer(0, 2), NoMove())
    actions = AddUp(5, 0), AddUp(12, 1), AddUp(13, 1)

    assert [part.text for part in game.parts] == ["1 + 4", "5 + 8"]
    assert tries(game, *actions) == [("tally", 3, 1, True), ("tally", 3, 2, False), ("tally", 3, 3, True)]
    assert after(game, *actions).score == 13


def test_a_line_score_is_read_off():
    game = rolled(1, 1, variant=replace(CLASSIC, line=True), on="1 . . 4 . . . 8 .", tally=Tally.STEPS)

    assert after(game, Answer(0, 2), NoMove(), AddUp(13), AddUp(148)).score == 148


@pytest.mark.parametrize(
    "action",
    [
        RollDice(),
        Again(),
        AddUp(1),
        Answer(1, 9),
        Answer(-1, 9),
        Answer(0, 9, 0),
        Shut(()),
        Shut((4, 4)),
        Shut((3, 6)),
    ],
)
def test_what_is_no_move_is_refused(action):
    game = replace(after(rolled(6, 3), Answer(0, 9)), board=board("1 2 . 4 5 6 7 8 9"))

    with pytest.raises(NotAllowed):
        after(game, action)


def stuck(variant=CLASSIC, chances=1):
    """At the first quick question."""
    game = rolled(6, 6, variant=replace(variant, second_chances=chances), on="1 . . 4 . . . . .")
    return after(game, Answer(0, 12), NoMove())


def answered(game):
    return after(game, Answer(0, game.readings[0].value))


def test_a_second_chance_is_three_questions_and_another_roll_on_the_same_board():
    games = [stuck(chances=2)]
    for _ in range(3):
        games.append(answered(games[-1]))

    assert [(game.phase, game.quick_done) for game in games[:3]] == [(Phase.QUICK, done) for done in range(3)]
    assert (games[3].phase, games[3].board.open, games[3].rolls) == (Phase.ROLL, {1, 4}, 1)
    assert [game.chances_left for game in games] == [1] * 4


def test_with_no_chance_left_being_stuck_ends_the_game():
    game = step(answered(answered(answered(stuck()))), RollDice(), lambda *_: Roll((6, 6))).game

    assert after(game, Answer(0, 12), NoMove(), AddUp(5)).score == 5


def test_mistakes_and_help_never_cost_the_chance():
    game = stuck(chances=2)
    steps = taken(game, Answer(0, 99), Help(0), Help(None), Answer(0, 98), Answer(0, game.readings[0].value))

    assert [(each.tried.number, each.tried.help) for each in steps] == [
        (1, 0),
        (2, 1),
        (3, 2),
        (4, 3),
        (5, 3),
    ]
    assert {(each.tried.ask.skill, each.tried.ask.source) for each in steps} == {
        ("calculate", Source.SECOND_CHANCE)
    }
    assert [(each.game.quick_done, each.game.chances_left) for each in steps] == [(0, 1)] * 4 + [(1, 1)]
    assert answered(answered(steps[-1].game)).phase is Phase.ROLL


def test_each_quick_question_is_a_new_one_even_if_it_is_asked_again():
    game, tried = replace(stuck(), roll=Roll.asking("3 − 3")), []
    for _ in range(3):
        one = step(game, Answer(0, 0), None, lambda *_: Roll.asking("3 − 3"))
        game, tried = one.game, [*tried, (one.tried.question_number, one.tried.number)]

    assert (tried, game.phase) == ([(3, 1), (4, 1), (5, 1)], Phase.ROLL)


def test_a_missed_quick_question_of_several_parts_is_asked_a_part_at_a_time():
    game = replace(stuck(), roll=Roll.asking("(4 × 5) − 3"))
    steps = taken(game, Answer(0, 16), Answer(0, 20, 0), Answer(0, 17, 1))

    assert [(each.game.part, each.game.quick_done) for each in steps] == [(0, 0), (1, 0), (None, 1)]


def test_no_chance_is_used_while_the_roll_has_a_move():
    game = rolled(6, 3, variant=replace(PLUS_MINUS, second_chances=1), on=". . 3 . . . . . .")

    for claim in ((Answer(0, 9), NoMove()), (Answer(1, 3), NoMove())):
        assert after(game, *claim).chances_left == 1


@pytest.mark.parametrize(
    "action", [RollDice(), NoMove(), Shut((1,)), AddUp(5), Answer(1, 2), Help(1), Again()]
)
def test_a_quick_question_cannot_be_passed_over(action):
    with pytest.raises(NotAllowed):
        after(stuck(), action)


def test_quick_questions_use_both_dice_when_only_one_is_left_to_roll():
    variant = replace(CLASSIC, one_die=True, second_chances=1)
    game = rolled(6, variant=variant, on="1 . . 4 . . . . .")
    asked = {after(replace(game, rolls=rolls), NoMove()).readings[0].text for rolls in range(30)}

    assert len(asked) > 10


@given(variants(), st.sampled_from(Tally), st.integers())
def test_every_game_keeps_to_the_rules_and_survives_storage(variant, tally, seed):
    random = Random(seed)
    child, match = Child(random, 0.2), formats.begin("solo", [1], variant, tally)
    while not match.is_complete:
        before = match.game_of(1)
        match, _tried = formats.act(match, 1, child.next_action(before), fair_dice(random))
        game = match.game_of(1)
        moved = before.board.open - game.board.open
        assert game.board.open <= before.board.open
        assert not moved or (sum(moved) == before.target and len(moved) <= (variant.max_tiles or 12))
        assert load_match(dump_match(match), variant) == match

    assert game.board.is_shut or not (game.roll_has_move or game.chances_left)
    assert 0 <= game.chances_used <= variant.second_chances
    assert game.score == (game.board.line if variant.line else sum(game.board.open))
