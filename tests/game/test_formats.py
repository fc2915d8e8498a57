from dataclasses import replace
from itertools import count
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from classroom.game import computer, formats
from classroom.game.actions import AddUp, Answer, NoMove, RollDice, Shut
from classroom.game.codec import dump_match, load_match
from classroom.game.forecast import forecast
from classroom.game.formats import DUEL, FORMATS, RACE, ROUND, SAME_DICE, SOLO, TOGETHER
from classroom.game.game import Phase, Tally
from classroom.game.match import COMPUTER
from classroom.game.message import NotAllowed
from classroom.game.odds.solver import solve
from classroom.game.odds.walkthrough import walk_through
from classroom.game.roll import Roll, fair_dice
from classroom.game.variant import Variant
from classroom.learning.simulated import Child
from classroom.phrases.formats import FORMAT_NAMES, FORMAT_RULES, caution, length
from tests.support.positions import CLASSIC, rolled, variants

SMALL = Variant.of("a+b", tiles=3)
TWO_CHANCES = replace(CLASSIC, second_chances=2)


def begin(format_name, players=2, variant=SMALL, **options):
    return formats.begin(format_name, range(1, players + 1), variant, Tally.DONE_FOR_THEM, **options)


def plays(match, player, dice, *tiles):
    for action in (RollDice(), Answer(0, sum(dice)), Shut(tiles) if tiles else NoMove()):
        match, _tried = formats.act(match, player, action, lambda *_: Roll(dice))
    return match


def scoring(match, **scores):
    """Each player, `p1` and so on, ends their game on the three-tile board with that score."""
    for name, score in scores.items():
        player = int(name[1])
        if score < 6:
            match = plays(match, player, (1, 5 - score), *{0: (1, 2, 3), 3: (3,), 4: (2,)}[score])
        if score:
            match = plays(match, player, (6, 6))
    return match


def test_a_shut_box_wins_the_round_and_ties_share():
    assert scoring(begin(ROUND, 3), p1=3, p2=0, p3=6).winners == (2,)
    assert scoring(begin(ROUND, 3), p1=3, p2=4, p3=3).winners == (1, 3)


def test_at_the_limit_a_player_is_out_and_the_last_one_under_it_wins():
    first = scoring(begin(RACE, 3, limit=6), p1=6, p2=4, p3=3)
    second = FORMATS[RACE].next_round(first)

    assert ([each.is_out for each in first.players], first.winners) == ([True, False, False], None)
    assert scoring(second, p2=0, p3=3).winners == (2,)
    assert scoring(second, p2=3, p3=3).winners == (3,)
    assert scoring(second, p2=3, p3=4).winners == (2, 3)


def test_together_they_take_the_rolls_in_turn_and_share_the_score():
    match = formats.begin(TOGETHER, [1, 2], CLASSIC, Tally.ALONE)
    match = plays(plays(match, 1, (1, 1), 2), 2, (1, 1))
    assert match.turn == 2
    match, _tried = formats.act(match, 2, AddUp(43), None)

    assert ([formats.score_of(match, each) for each in (1, 2)], match.winners) == ([43, 43], (1, 2))


def test_together_the_turn_goes_all_the_way_round():
    match, turns = begin(TOGETHER, 3, CLASSIC), []
    for tile in (2, 3, 4):
        match = plays(match, match.turn, (1, tile - 1), tile)
        turns.append(match.turn)

    assert turns == [2, 3, 1]


def test_a_player_who_leaves_after_finishing_can_still_win():
    match = formats.drop(scoring(begin(ROUND), p1=3), 1)

    assert scoring(match, p2=4).winners == (1,)


@pytest.mark.parametrize(
    ("name", "ids", "last", "order"),
    [
        (ROUND, [3, 1, 2], [1, 2, 3], [1, 2, 3]),
        (TOGETHER, [3, 1, 2], [2, 3, 1], [3, 1, 2]),
        (TOGETHER, [3, 1], [2, 3, 1], [1, 3]),
        (DUEL, [3, 1, 2], None, [1, 3]),
        (DUEL, [1], [1, COMPUTER], [COMPUTER, 1]),
        (SAME_DICE, [1], None, [1]),
    ],
)
def test_who_is_seated_and_who_starts(name, ids, last, order):
    before = last and formats.begin(name, last, SMALL, Tally.ALONE)

    assert FORMATS[name].line_up(ids, before) == order


def test_every_format_has_its_words():
    assert list(FORMAT_NAMES) == list(FORMAT_RULES) == list(FORMATS)


def test_in_a_duel_each_rolls_until_stuck_and_the_last_tile_wins():
    match = plays(plays(begin(DUEL), 1, (1, 2), 1, 2), 1, (6, 6))

    assert (match.turn, match.game_of(2).board.open) == (2, {1, 2})
    assert plays(match, 2, (1, 2), 1, 2).winners == (2,)
    assert formats.score_of(plays(match, 2, (1, 2), 1, 2), 2) is None


def test_an_opener_with_nothing_to_open_passes_and_a_missing_total_shares_the_win():
    match = plays(begin(DUEL, limit=2), 1, (6, 6))

    assert (match.turn, match.player(2).turns) == (1, 1)
    assert plays(match, 1, (6, 6)).winners == (1, 2)


@pytest.mark.parametrize(
    ("dice", "tiles", "winners"), [((1, 1), (2,), (2,)), ((1, 2), (3,), (1, 2)), ((2, 2), (1, 3), (1,))]
)
def test_at_the_cap_the_lower_total_of_ones_own_tiles_wins(dice, tiles, winners):
    match = plays(plays(begin(DUEL, limit=1), 1, dice, *tiles), 1, (6, 6))

    assert plays(match, 2, (6, 6)).winners == winners


def test_the_same_dice_depend_on_the_game_and_not_on_who_rolls():
    def first_rolls(player, seed):
        matches = (begin(SAME_DICE, seed=seed, number=number) for number in range(1, 9))
        return [formats.act(each, player, RollDice(), None)[0].game_of(player).roll for each in matches]

    assert first_rolls(1, "a") == first_rolls(2, "a") != first_rolls(1, "b")
    assert len(set(first_rolls(1, "a"))) > 3


@pytest.mark.parametrize("variant", [CLASSIC, TWO_CHANCES])
def test_the_walkthrough_gets_the_classs_rolls(variant):
    match, solution = begin(SAME_DICE, 1, variant, seed="a", number=3), solve(variant)
    while not match.is_complete:
        match, _tried = formats.act(
            match, 1, computer.next_action(match.game_of(1), Random(), solution), None
        )
    turns, score = walk_through(solution, "a", 3)

    assert (len(turns), turns[-1].roll, score) == (
        match.game_of(1).rolls,
        match.game_of(1).roll,
        match.game_of(1).score,
    )


def answers_quick(match, player, count=3):
    for _ in range(count):
        match, tried = formats.act(match, player, computer.next_action(match.game_of(player), None), None)
        assert tried.is_right
    return match


def gets_stuck(match, player):
    return plays(plays(match, player, (1, 1), 2), player, (1, 1))


def chances_left(match):
    return [each.game.chances_left for each in match.players]


@pytest.mark.parametrize("name", [ROUND, RACE])
def test_each_board_has_its_own_second_chances_and_the_match_waits_for_them(name):
    match = scoring(begin(name, variant=replace(SMALL, second_chances=1), limit=20), p2=0)
    match = plays(match, 1, (6, 6))
    assert (match.is_complete, chances_left(match)) == (False, [0, 1])
    match = plays(answers_quick(match, 1), 1, (6, 6))

    assert (match.is_complete, formats.score_of(match, 1)) == (True, 6)
    assert name == ROUND or chances_left(FORMATS[RACE].next_round(match)) == [1, 1]


def test_a_second_chance_can_shut_the_box():
    match = plays(begin(SOLO, 1, replace(SMALL, second_chances=1)), 1, (6, 6))

    assert formats.score_of(plays(answers_quick(match, 1), 1, (3, 3), 1, 2, 3), 1) == 0


def test_together_they_share_the_chances_and_whoever_is_stuck_rolls_again():
    match = plays(plays(begin(TOGETHER, 2, TWO_CHANCES), 1, (1, 1), 2), 2, (1, 1))
    assert chances_left(match) == [1, 1]
    match = answers_quick(match, 2)
    assert match.turn == 2
    match = answers_quick(plays(plays(match, 2, (6, 3), 9), 1, (1, 1)), 1)

    assert (chances_left(match), plays(match, 1, (1, 1)).winners) == ([0, 0], (1, 2))


def test_together_a_chance_is_not_lost_with_the_one_who_leaves_in_the_middle_of_it():
    match = plays(plays(begin(TOGETHER, 2, TWO_CHANCES), 1, (1, 1), 2), 2, (1, 1))
    match = formats.go_on_without(answers_quick(match, 2, 1), 2)
    game = match.game_of(1)

    assert (match.turn, game.phase, game.chances_left, game.board.total) == (1, Phase.ROLL, 1, 43)


def test_a_round_ends_without_one_who_leaves_in_the_middle_of_a_chance():
    match = scoring(begin(ROUND, variant=replace(SMALL, second_chances=1)), p2=0)

    assert formats.go_on_without(plays(match, 1, (6, 6)), 1).winners == (2,)


def test_a_duel_has_no_second_chances():
    match = gets_stuck(begin(DUEL, variant=TWO_CHANCES), 1)

    assert (match.turn, plays(match, 2, (6, 6)).turn, chances_left(match)) == (2, 1, [0, 0])


def test_the_same_dice_stay_the_same_whoever_takes_a_second_chance():
    match, random = begin(SAME_DICE, 6, TWO_CHANCES, seed="a"), Random(1)
    rolls, stuck_at = {}, set()
    while match.awaited:
        player = match.awaited[0]
        match, _tried = formats.act(match, player.id, Child(random, 0.2).next_action(player.game), None)
        game = match.game_of(player.id)
        if game.phase is Phase.ANSWER:
            assert rolls.setdefault(game.rolls, game.roll) == game.roll
        elif game.phase is Phase.QUICK and game.chances_used == 1:
            stuck_at.add(game.rolls)

    assert len(stuck_at) > 1


def test_the_computers_best_move_depends_on_the_chances_left():
    def moves(used, variant):
        games = (rolled(*dice, variant=variant, on=on) for on in boards for dice in ((3, 4), (4, 5), (5, 6)))
        ready = (replace(game, phase=Phase.TILES, chances_used=used) for game in games)
        return [computer.next_action(game, None, solve(variant)) for game in ready]

    boards = [" ".join(str(n) if bits >> n - 1 & 1 else "." for n in range(1, 10)) for bits in range(1, 512)]

    assert moves(0, TWO_CHANCES) != moves(2, TWO_CHANCES) == moves(0, CLASSIC)


def test_second_chances_lengthen_a_match_but_not_a_duel():
    duel, plain_duel = (forecast(each, DUEL, 2, 2) for each in (TWO_CHANCES, CLASSIC))

    assert [forecast(each, SOLO, 1, None).minutes for each in (CLASSIC, TWO_CHANCES)] == [2, 4]
    assert length(duel) == f"{length(plain_duel)} A duel has no second chances."


@given(
    variants(most_tiles=9),
    st.sampled_from(list(FORMATS)),
    st.integers(2, 4),
    st.sampled_from([0, 0.03]),
    st.integers(),
)
def test_every_match_ends_with_the_right_winners_and_nobody_acts_out_of_turn(
    variant, name, size, leaving, seed
):
    assume(FORMATS[name].suits(variant))
    random, rules = Random(seed), FORMATS[name]
    ids = range(1, min(size, rules.most_players or size) + 1)
    match = formats.begin(
        name, ids, variant, Tally.ALONE, limit={RACE: 20, DUEL: 3}.get(name, rules.usual_limit), seed="s"
    )
    totals = dict.fromkeys(ids, 0)
    steps = count()
    while match.winners is None:
        assert next(steps) < 100_000, "The match does not end"
        if match.is_complete:
            # A box that is always shut makes a race without end, which the lesson form warns of.
            assume(match.number < 30)
            match = rules.next_round(match)
        assert len(match.awaited) == 1 or not rules.shares_board
        for other in set(ids) - {each.id for each in match.awaited}:
            with pytest.raises(NotAllowed):
                formats.act(match, other, RollDice(), fair_dice(random))
        racing = [each.id for each in match.players if each.is_in]
        player = random.choice(match.awaited)
        if random.random() < leaving:
            match = formats.drop(match, player.id)
        else:
            match, _tried = formats.act(
                match, player.id, Child(random, 0.1).next_action(player.game), fair_dice(random)
            )
            totals[player.id] += match.game_of(player.id).score or 0
        assert load_match(dump_match(match), variant) == match

    stayed = [each for each in racing if not match.player(each).is_away]
    if name in (SOLO, ROUND, SAME_DICE, RACE):
        assert set(match.winners) == {each for each in stayed if totals[each] == min(map(totals.get, stayed))}
        assert name != RACE or sum(totals[each] < 20 for each in stayed) <= 1
    elif name == TOGETHER or len(stayed) == 1:
        assert set(match.winners) == set(stayed)
    else:
        closer, opener = (each.game.board for each in match.players)
        assert closer.open == set(variant.tiles) - opener.open
        is_capped = all(each.turns == 3 for each in match.players)
        assert is_capped or match.winners == ((1,) if closer.is_shut else (2,))


@pytest.mark.slow
def test_the_computers_best_play_beats_random_play_in_duels():
    random, solution, wins = Random(1), solve(CLASSIC), 0
    for game in range(200):
        match, best = begin(DUEL, variant=CLASSIC), 1 + game % 2
        while not match.is_complete:
            player = match.awaited[0]
            action = computer.next_action(
                player.game, random, solution if player.id == best else None, to_shut=True
            )
            match, tried = formats.act(match, player.id, action, fair_dice(random))
            assert tried is None or tried.is_right
        wins += match.winners == (best,)

    assert wins > 120


@pytest.mark.parametrize(
    ("name", "variant", "limit", "warning"),
    [
        (RACE, CLASSIC, 45, None),
        (RACE, Variant.of("a+b+c", tiles=12), 45, "over in a round or two"),
        (RACE, replace(Variant.of("9a", sides=10), digits=True), 2000, "longer than most lessons"),
        (DUEL, CLASSIC, 10, None),
        (DUEL, Variant.of("a+b", tiles=12), 10, "stopped by the cap"),
    ],
)
@pytest.mark.slow
def test_a_silly_match_is_warned_of(name, variant, limit, warning):
    said = caution(name, forecast(variant, name, 2, limit))

    assert warning in said if warning else said is None
