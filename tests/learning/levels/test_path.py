from itertools import product

import pytest

from classroom.game.board import Board
from classroom.game.reading import from_text
from classroom.learning.levels.level import usual_form
from classroom.learning.levels.path import HOME, INDEX, LEVELS, start_for
from classroom.phrases.levels import LEVEL_WORDS
from classroom.phrases.presets import STANDARD_NAMES


def test_every_fact_of_the_fixed_sets_is_on_the_path():
    for a, b in product(range(1, 11), repeat=2):
        for fact in (f"{a} + {b}", f"{a + b} − {b}", f"{a} × {b}", f"{a * b} ÷ {b}"):
            assert usual_form(fact) in HOME


def test_the_levels_run_from_kindergarten_to_grade_5_and_each_has_its_words():
    grades = [level.grade for level in LEVELS]

    assert grades == sorted(grades)
    assert set(grades) == set(range(6))
    assert list(LEVEL_WORDS) == list(INDEX)


@pytest.mark.parametrize("level", LEVELS, ids=INDEX)
def test_a_levels_questions_read_back_and_its_box_can_make_their_answers(level):
    readings = [from_text(each) for each in (*level.questions, level.example)]
    made = [
        each for each in readings if any(Board.fresh(tiles).can_make(each.value) for tiles in level.boards)
    ]

    assert [each.text for each in readings] == [*level.questions, level.example]
    assert [each.text for each in readings if each not in made] in ([], ["1 × 1"])
    assert set(level.standards) <= STANDARD_NAMES.keys()


def test_a_times_table_keeps_its_product_on_its_first_six_multiples():
    (box,) = LEVELS[INDEX["times-7"]].boxes

    assert (box.tiles, box.target_of(56), box.second_chances) == ((7, 14, 21, 28, 35, 42), 56, 2)


def test_a_class_starts_at_its_grade_or_the_middle_of_its_span():
    starts = [LEVELS[start_for(each)].key for each in ((0, 0), (3, 3), (1, 3), None)]

    assert starts == ["dots-4", "times-2", "near-doubles", "add-1-2"]
