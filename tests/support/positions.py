"""Positions of the pure game, written as text, and Hypothesis strategies for variants."""

from dataclasses import replace

from hypothesis import assume
from hypothesis import strategies as st

from classroom.game.actions import RollDice
from classroom.game.board import Board
from classroom.game.formula import Die, Operation, Sign
from classroom.game.game import Game, Tally
from classroom.game.message import BadVariant
from classroom.game.play import step
from classroom.game.roll import Roll
from classroom.game.variant import Choice, Variant, one_to

CLASSIC = Variant.of("a+b")


def board(picture):
    """`1 2 . 4` is a board of four tiles with the 3 shut."""
    marks = picture.split()
    return Board(one_to(len(marks)), frozenset(int(mark) for mark in marks if mark != "."))


def rolled(*dice, variant=CLASSIC, on=None, tally=Tally.ALONE, dealt=None):
    game = Game.fresh(variant, tally)
    if on:
        game = replace(game, board=board(on))
    return step(game, RollDice(), lambda *_: Roll(dice, dealt)).game


def after(game, *actions):
    return taken(game, *actions)[-1].game


def taken(game, *actions):
    steps = []
    for action in actions:
        steps.append(step(steps[-1].game if steps else game, action, None))
    return steps


@st.composite
def formulas(draw, dice=3):
    terms = [Die(index) for index in range(dice)] + draw(
        st.lists(st.integers(0, 12), max_size=2 if dice == 1 else 1)
    )
    terms = list(draw(st.permutations(terms)))
    while len(terms) > 1:
        at = draw(st.integers(0, len(terms) - 2))
        terms[at : at + 2] = [Operation(draw(st.sampled_from(Sign)), terms[at], terms[at + 1])]
    return terms[0]


@st.composite
def variants(draw, most_tiles=9):
    return replace(
        draw(_without_second_chances(most_tiles)), second_chances=draw(st.just(0) | st.integers(1, 3))
    )


@st.composite
def _without_second_chances(draw, most_tiles):
    if draw(st.integers(0, 9)) == 0:
        sides = draw(st.sampled_from([4, 6]))
        return replace(Variant.of("a+b", sides=sides, tiles=draw(st.integers(3, most_tiles))), one_die=True)
    count = draw(st.integers(1, 3))
    faces = st.lists(st.integers(0, 9), min_size=2, max_size=4).map(tuple)
    own_tiles = st.sets(st.integers(1, 15), min_size=3, max_size=most_tiles).map(tuple)
    tiles = draw(st.integers(3, most_tiles).map(one_to) | own_tiles)
    try:
        return Variant(
            rules=tuple(draw(st.lists(formulas(count), min_size=1, max_size=3, unique=True))),
            dice=tuple(draw(st.just(one_to(4)) | faces) for _ in range(count)),
            tiles=tiles,
            choice=draw(st.sampled_from(Choice)),
            digits=draw(st.booleans()),
            max_tiles=draw(st.none() | st.integers(1, 3)),
            line=tiles == one_to(9) and draw(st.booleans()),
        )
    except BadVariant:
        return assume(False)
