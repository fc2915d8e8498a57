import pytest
from flask import Flask
from flask_babel import Babel

from classroom.learning.levels.codec import dump_learner, load_learner
from classroom.learning.levels.learner import Answered, Bounds, Change, Learner, Why
from classroom.learning.levels.path import INDEX, LEVELS
from classroom.learning.levels.progress import Progress
from classroom.phrases.reports.standing import why_at_level, why_stuck

MONDAY = 741_000 - 741_000 % 7 + 1
"""October 15, 2029."""


@pytest.fixture(autouse=True)
def in_english():
    app = Flask(__name__)
    Babel(app)
    with app.app_context():
        yield


def at(key, **bounds):
    learner = Learner(Bounds(**{name: INDEX[each] for name, each in bounds.items()}))
    learner.move_to(key, MONDAY)
    return learner


def key_of(learner):
    return LEVELS[learner.level()].key


def answers(learner, key, day, *, wrong=0, in_game="own", **more):
    """Each question of that level once, of which the first so many are missed."""
    for number, each in enumerate(LEVELS[INDEX[key]].questions):
        level = key_of(learner) if in_game == "own" else None
        learner.take(Answered(each, number >= wrong, 2000, MONDAY + day, level=level, **more))


def told(learner, day):
    return why_at_level(Progress.of(learner, MONDAY + day))


def test_moving_up_takes_most_of_a_level_known_on_more_than_one_day():
    learner = at("doubles")
    for _ in range(5):
        answers(learner, "doubles", 0, wrong=2)
    assert key_of(learner) == "doubles"

    answers(learner, "doubles", 1, wrong=3)
    assert told(learner, 1) == "Moved here by a teacher on Oct 15. Knows 7 of 10 here, and moves up at 8."

    answers(learner, "doubles", 2, wrong=2)
    answers(learner, "doubles", 3, wrong=2)
    assert told(learner, 3) == (
        "Moved up on Oct 18, knowing 8 of 10 in “Doubles”. Knows 0 of 9 here, and moves up at 7. "
        "A teacher had moved them to “Doubles” on Oct 15."
    )


def test_a_teachers_variant_counts_toward_moving_up():
    learner = at("doubles")
    for day in (0, 1):
        answers(learner, "doubles", day, in_game="hers")

    assert key_of(learner) == "ten-and-more"


def test_a_fact_and_its_turn_around_are_one():
    learner = Learner()
    learner.take(Answered("6 + 3", True, 900, 1))
    learner.take(Answered("3 + 6", True, 900, 2))

    assert {each: memory.knowledge(2) for each, memory in learner.memory.items()} == {"3 + 6": "known"}


def test_answers_with_a_picture_make_no_fact_known_but_do_move_a_child_up_and_she_is_told():
    learner = at("doubles")
    answers(learner, "doubles", 0, is_pictured=True)
    answers(learner, "doubles", 1, wrong=4, is_pictured=True)
    assert told(learner, 1).endswith(
        "Knows 6 of 10 here, and moves up at 8. Of those known, 6 had pictures showing."
    )

    answers(learner, "doubles", 2, is_pictured=True)
    answers(learner, "doubles", 3, is_pictured=True)

    assert (key_of(learner), learner.memory) == ("ten-and-more", {})


def test_a_child_steps_back_when_it_is_too_hard_but_never_from_the_teachers_choice():
    learner = at("doubles")
    for day in (0, 1):
        answers(learner, "doubles", day)
    for _ in range(3):
        answers(learner, "ten-and-more", 2, wrong=9)
    assert told(learner, 2).startswith("Stepped back on Oct 17, with 2 of their last 20 answers right.")

    for _ in range(3):
        answers(learner, "doubles", 2, wrong=10)

    assert key_of(learner) == "doubles"
    assert told(learner, 2).endswith(
        "Only 0 of their last 20 answers were right, but a teacher has set this level."
    )


def test_a_range_holds_a_child_and_lifting_it_gives_their_level_back():
    learner = at("times-7", highest="doubles")
    for day in (0, 1, 2):
        answers(learner, "doubles", day)
    assert told(learner, 2) == (
        "Held here by a teacher’s range. Otherwise they would be at “The 7 times table”. "
        "Knows 10 of 10 here, where the teacher’s range ends."
    )

    learner.keep_to(Bounds())

    assert key_of(learner) == "times-7"


def test_history_from_other_games_sets_where_placing_starts_but_never_beyond_what_it_shows():
    learner = Learner(Bounds(INDEX["dots-4"]))
    for key in ("sums-10", "doubles", "making-ten"):
        answers(learner, key, 0, in_game="hers")

    assert (key_of(learner), learner.needs_placing) == ("halves", True)
    assert told(learner, 0).endswith("Will start near “Halves”, going by 28 facts that they have met.")


def test_a_child_is_stuck_after_two_weeks_of_play_and_not_for_staying_away():
    learner, away = at("doubles"), at("doubles")
    answers(away, "doubles", 1, wrong=3)
    for day in (1, 4, 8, 13):
        answers(learner, "doubles", day, wrong=3)

    stuck = [
        Progress.of(each, MONDAY + day).is_stuck
        for each, day in ((learner, 13), (learner, 14), (learner, 40), (away, 14))
    ]

    assert stuck == [False, True, False, False]
    assert why_stuck(Progress.of(learner, MONDAY + 14)).replace("\xa0", " ") == (
        "No new level since Oct 15, in 4 days at their own level. Keeps missing 1 + 1, 2 + 2, and 3 + 3."
    )


def test_a_holiday_does_not_count_toward_being_stuck():
    learner = at("doubles")
    for day in (1, 2, 3, 4):
        answers(learner, "doubles", day, wrong=3)
    assert not any(Progress.of(learner, MONDAY + day).is_stuck for day in range(4, 21))

    for day in (21, 24):
        answers(learner, "doubles", day, wrong=3)

    assert [Progress.of(learner, MONDAY + day).is_stuck for day in (24, 27, 28)] == [False, False, True]


def test_a_child_who_is_back_at_the_level_where_they_are_stuck_has_not_moved_up():
    learner = at("doubles")
    for day in (1, 4, 8, 13):
        answers(learner, "doubles", day, wrong=3)
    learner.changes.append(Change(MONDAY + 13, "doubles", Why.UP))

    rose = [Progress.of(learner, MONDAY + day).rose_since(MONDAY + 13) for day in (13, 14)]

    assert rose == [True, False]


def test_a_child_whom_a_range_has_lifted_can_be_stuck_from_the_day_that_they_began_there():
    learner = at("doubles", lowest="times-2")
    for day in (10, 11, 12, 13, 18, 23):
        answers(learner, "times-2", day, wrong=4)

    assert [Progress.of(learner, MONDAY + day).is_stuck for day in (23, 24)] == [False, True]


def test_a_second_placing_that_never_took_place_does_not_stop_a_child_moving_up():
    learner = at("doubles")
    learner.placing = [0, 0]
    for day in (1, 2):
        answers(learner, "doubles", day)

    assert key_of(learner) == "ten-and-more"


def test_a_learner_is_stored_whole():
    learner = at("doubles", highest="times-2")
    answers(learner, "doubles", 0, wrong=2)
    answers(learner, "doubles", 1, is_pictured=True)

    assert load_learner(dump_learner(learner)) == learner


@pytest.mark.parametrize(("why", "is_placed_again"), [(Why.PLACED, True), (Why.TEACHER, False)])
def test_a_level_that_is_too_easy_starts_a_new_search_unless_the_teacher_chose_it(why, is_placed_again):
    change = Change(MONDAY, "doubles", why)
    learner = Learner(changes=[change], placing=None, chosen=change if why is Why.TEACHER else None)
    for _ in range(2):
        answers(learner, "doubles", 0)

    learner.take(Answered("2 + 2", True, 900, MONDAY + 1, level="doubles"))

    assert learner.needs_placing == is_placed_again
