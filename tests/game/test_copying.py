import dataclasses
from functools import cached_property

import pytest

from classroom.game import copying
from classroom.game.board import Board
from classroom.game.game import Game, Phase
from classroom.game.match import Match, Player
from classroom.game.question import Question
from classroom.services.play.places import Place
from tests.support.positions import CLASSIC


def test_a_copy_is_what_dataclasses_would_make_and_is_as_frozen():
    game = Game.fresh(CLASSIC)

    copy = copying.replace(game, phase=Phase.TILES, target=9)

    assert copy == dataclasses.replace(game, phase=Phase.TILES, target=9)
    assert game == Game.fresh(CLASSIC)
    with pytest.raises(dataclasses.FrozenInstanceError):
        copy.target = 8


@pytest.mark.parametrize("kind", [Board, Game, Match, Place, Player, Question])
def test_what_is_copied_is_nothing_but_its_fields(kind):
    assert not hasattr(kind, "__post_init__")
    assert not any(isinstance(each, cached_property) for each in vars(kind).values())
