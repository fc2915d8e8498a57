import pytest

from classroom.game.formula import Sign
from classroom.game.presets import PRESETS
from classroom.game.question import Skill
from classroom.learning import at_home
from classroom.learning.advice import Kind, advice_for, hardest
from classroom.learning.facts import Facts
from classroom.learning.figures import Accuracy, Figures
from classroom.learning.habits import habits_in
from classroom.learning.levels.level import OWN_LEVEL
from tests.support.work import answered, asked, on_days


def advice_on(work):
    return [(each.kind, each.preset) for each in advice_for({1: Facts(work)}, {1: habits_in(work)})]


@pytest.mark.parametrize(
    ("right", "out_of", "kinds"),
    [(6, 10, [Kind.OPERATION]), (7, 10, []), (0, 9, []), (38, 40, [Kind.READY]), (37, 40, []), (29, 29, [])],
)
def test_advice_waits_for_enough_questions_and_a_clear_result(right, out_of, kinds):
    assert [kind for kind, _preset in advice_on(answered("6 + 3", right, out_of))] == kinds


@pytest.mark.parametrize(
    ("question", "tables"),
    [("7 × 7", (7,)), ("7 × 8", (7, 8)), ("3 × 8", (3, 8)), ("56 ÷ 7", (7,)), ("70 ÷ 10", (10,))],
)
def test_a_missed_table_is_named(question, tables):
    work = answered(question, 0, 10)
    (advice,) = advice_for({1: Facts(work)}, {1: habits_in(work)})

    assert (advice.kind, advice.tables, advice.preset, advice.wants_practice_dice) == (
        Kind.TABLES,
        tables,
        OWN_LEVEL,
        False,
    )


@pytest.mark.parametrize("sign", Sign)
def test_the_weak_and_the_strong_are_both_offered_their_own_level(sign):
    figures = Figures()
    figures.count_questions(Skill.CALCULATE, sign, Accuracy(0, 10))
    weak, strong = (advice_on(answered(f"12 {sign} 1", right, 30)) for right in (15, 30))

    assert (weak, strong) == ([(Kind.OPERATION, OWN_LEVEL)], [(Kind.READY, OWN_LEVEL)])
    assert at_home.game_for(figures) in PRESETS


@pytest.mark.parametrize(
    ("where", "kinds"),
    [
        ({"level": "placing"}, []),
        ({"level": "times-4"}, []),
        ({"level": "times-7"}, []),
        ({"source": "second-chance"}, []),
        ({"level": "divide-2"}, [Kind.TABLES]),
        ({"is_pictured": True}, [Kind.TABLES]),
    ],
)
def test_a_table_is_weak_only_where_the_child_should_know_it(where, kinds):
    assert [kind for kind, _preset in advice_on(answered("7 × 7", 2, 20, **where))] == kinds


def test_adding_what_was_never_taught_to_be_multiplied_is_no_pattern():
    def patterns(level):
        work = [asked(f"{n} × 7", False, level=level) for n in range(3, 10)]
        for each in work:
            each.first = each.first._replace(answer=str(int(each.first.question[0]) + 7))
        return [each.cause for each in habits_in(work).patterns]

    assert (patterns("placing"), patterns("doubles"), patterns(None)) == ([], [], ["wrong-operation"])


@pytest.mark.parametrize(
    "work",
    [
        answered("6 + 6", 40, 40, level="doubles"),
        answered("6 + 6", 40, 40, level="placing"),
        answered("6 + 6", 40, 40) + answered("6 + 6", 5, 5, level="doubles"),
    ],
)
def test_a_child_at_their_own_level_is_not_called_ready_for_something_harder(work):
    assert advice_on(work) == []


@pytest.mark.parametrize(
    ("right", "out_of", "advice"), [(23, 40, [(Kind.LEVEL, None)]), (24, 40, []), (0, 39, [])]
)
def test_a_level_that_stays_too_hard_is_pointed_out(right, out_of, advice):
    assert advice_on(answered("6 + 6", right, out_of, level="doubles")) == advice


@pytest.mark.parametrize(
    ("steps", "right", "is_weak"),
    [
        ({"right_parts": ["4 × 5", "20 + 3"]}, 6, True),
        ({"right_parts": ["4 × 5", "20 + 3"]}, 7, False),
        ({"right_parts": ["4 × 5"]}, 6, False),
        ({"missed_parts": ["4 × 5"], "right_parts": ["4 × 5", "20 + 3"]}, 6, False),
    ],
)
def test_missing_the_whole_and_getting_each_step_right_is_weakness_at_two_step_questions(
    steps, right, is_weak
):
    work = [asked("(4 × 5) + 3", False, **steps)] * (10 - right) + [asked("(4 × 5) + 3")] * right

    assert ((Kind.TWO_STEP, None) in advice_on(work)) is is_weak


@pytest.mark.parametrize(("right", "is_weak"), [(5, True), (6, False)])
def test_more_misses_are_allowed_while_two_step_questions_are_their_level(right, is_weak):
    missed = asked("(4 × 5) + 3", False, right_parts=["4 × 5", "20 + 3"], level="multiply-then")
    work = [missed] * (10 - right) + answered("(4 × 5) + 3", right, right, level="multiply-then")

    assert habits_in(work).two_step.is_weak is is_weak


def test_the_hardest_facts_join_a_fact_and_its_turn_around():
    work = answered("8 × 7", 1, 2) + answered("7 × 8", 1, 2) + answered("34 + 25", 0, 9)

    assert [(str(fact), accuracy) for fact, accuracy in hardest([Facts(work)])] == [("7 × 8", Accuracy(2, 4))]


def test_a_fact_that_was_hardly_asked_does_not_top_the_hardest():
    work = (
        answered("6 × 7", 1, 4)
        + answered("7 × 8", 12, 40)
        + answered("2 × 2", 0, 3)
        + answered("3 × 3", 9, 10)
    )

    assert [str(fact) for fact, _accuracy in hardest([Facts(work)])] == ["7 × 8", "6 × 7"]


def test_a_family_hears_of_the_hardest_facts_known_and_the_most_missed():
    known = (
        on_days("9 + 9", 1, 2, 3) + on_days("6 × 8", 1, 2) + on_days("8 × 6", 3) + on_days("7 × 7", 1, 1, 1)
    )
    facts = Facts(known + answered("5 − 2", 1, 2) + answered("9 − 4", 0, 2))

    assert list(map(str, at_home.known_by_heart(facts))) == ["6 × 8", "9 + 9"]
    assert list(map(str, at_home.working_on(facts))) == ["9 − 4", "5 − 2"]
    assert list(map(str, at_home.working_on(facts, "take-5"))) == ["5 − 2"]


def test_a_child_who_has_only_begun_takes_home_the_operation_that_they_met():
    figures = Figures()
    assert at_home.game_for(figures) == "classic"

    figures.count_questions(Skill.CALCULATE, Sign.MULTIPLY, Accuracy(2, 4))
    assert at_home.game_for(figures) == "tables-6"
    assert at_home.game_for(figures, "doubles") == "classic"
