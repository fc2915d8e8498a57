"""Matches through the API, in a room where children come late, walk away and tap at the same instant."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from classroom.game.formats import FORMATS
from classroom.game.match import COMPUTER
from classroom.web.play.page import words_in
from tests.support.bot import Bot
from tests.support.people import ids_in, words

GROUP_FORMATS = [name for name in FORMATS if name != "solo"]


def test_in_a_round_all_play_at_once_and_one_tap_leads_to_the_next(table):
    maya, ben = table("round")
    ben.plays((6, 3), 9)
    assert (maya.shuts_the_box()["phase"], maya["why"], maya["score"]) == ("waiting", "others", 0)
    assert maya["match"]["players"][1]["open"] == list(range(1, 9))
    assert maya.posts({"action": "again"}).status_code == 409

    ben.gets_stuck()
    ben.does("tally", value=34)
    assert (maya.polls()["phase"], maya["match"]["winners"]) == ("over", [maya.id])
    assert [each.does("again")["phase"] for each in (maya, ben)] == ["roll", "roll"]
    assert ben.plays((6, 3), 9)["match"] == maya.polls()["match"]


def test_in_a_duel_open_means_open_for_both_and_roles_swap(table):
    maya, ben = table("duel")
    assert (ben["phase"], ben["why"], ben.posts({"action": "roll"}).status_code) == ("waiting", "turn", 409)
    maya.gets_stuck()
    assert (ben.polls()["match"]["role"], ben["open"]) == ("opener", [1, 3, 4, 5, 6, 7, 8, 9])
    ben.rolls(1, 1)
    ben.answers(2)
    assert ben.posts({"action": "move", "tiles": [1]}).status_code == 400

    assert (ben.shuts(2)["phase"], ben["match"]["winners"], ben["score"]) == ("over", [ben.id], None)
    assert (ben.does("again")["match"]["role"], ben["phase"]) == ("closer", "roll")


def test_a_duel_tells_the_screen_its_turn_and_when_the_turns_have_run_out(table):
    maya, ben = table("duel", duel_turns=2)
    states = [maya.state, maya.plays((1, 1), 2), maya.plays((1, 1))]
    ben.looks()
    states += [ben.plays((6, 6))]
    maya.looks()
    maya.plays((1, 1))
    ben.looks()
    states += [ben.plays((6, 6))]

    assert [(each["match"]["turn_number"], each["match"]["is_capped"]) for each in states] == [
        (1, False),
        (1, False),
        (1, False),
        (2, False),
        (2, True),
    ]


@pytest.mark.parametrize("format_name", GROUP_FORMATS)
def test_the_screen_has_words_for_every_players_aim(app, table, format_name):
    aims = {each["match"]["aim"] for each in table(format_name)}

    with app.test_request_context():
        assert aims <= words_in("en").keys()


def test_a_latecomer_plays_solo_until_the_next_round(teacher, pupil, children):
    teacher.groups("round", children[:3], group_size=3, **{f"part_{children[2].id}": "absent"})
    maya, ben = pupil("Maya"), pupil("Ben")
    assert ids_in(maya.state) == [maya.id, ben.id]
    teacher.presses(f"/lessons/1/students/{children[2].id}", partner=maya.id)
    cleo = pupil("Cleo")
    assert cleo.rolls(6, 3)["match"] is None

    for each in (maya, ben):
        each.shuts_the_box()
    assert ids_in(ben.does("again")) == [maya.id, ben.id, cleo.id]
    assert cleo.polls()["phase"] == "answer"
    cleo.answers(9)
    cleo.shuts(9)
    assert ids_in(cleo.looks()) == [maya.id, ben.id, cleo.id]


def test_a_latecomer_takes_the_computers_place(teacher, pupil, children, clock):
    teacher.starts(format="duel", **{f"part_{each.id}": "absent" for each in children[1:]})
    maya = pupil("Maya")
    assert ids_in(maya.state) == [maya.id, COMPUTER]
    ben = pupil("Ben")
    maya.shuts_the_box()

    assert (ben["match"], set(ids_in(maya.does("again")))) == (None, {maya.id, ben.id})


def test_a_partner_who_never_comes_is_soon_replaced_by_the_computer(teacher, pupil, children, clock):
    teacher.groups("duel", children[:2])
    maya = pupil("Maya")
    maya.gets_stuck()
    clock(31)

    assert (ids_in(maya.polls()), maya["match"]["winners"]) == ([maya.id, COMPUTER], None)


def test_a_child_left_alone_is_not_paired_with_one_who_never_came(teacher, pupil, children):
    teacher.starts(format="round", **{f"part_{each.id}": "absent" for each in (children[0], *children[2:])})

    assert COMPUTER in ids_in(pupil("Maya").state)


def test_the_others_go_on_without_a_child_who_walked_away_and_the_child_comes_back(table, teacher, clock):
    maya, ben = table("round")
    ben.plays((6, 3), 9)
    maya.finishes_with_43()
    clock(85)
    assert maya.polls()["phase"] == "waiting"
    clock(10)
    assert maya.polls()["match"]["winners"] == [maya.id]

    assert (ben.polls()["match"], ben["open"]) == (None, list(range(1, 9)))
    ben.gets_stuck()
    ben.does("tally", value=34)
    assert ids_in(ben.does("again")) == ids_in(maya.does("again")) == [maya.id, ben.id]
    assert [row["score"] for row in teacher.exports("games")] == ["43", "34"]


def test_a_tablet_left_on_does_not_hold_up_match_after_match(table, clock):
    maya, ben, cleo = table("together", 3)
    maya.plays((6, 3), 9)
    clock(95)
    assert cleo.polls()["phase"] == "roll"
    ben.polls()
    cleo.plays((1, 1), 2)
    maya.polls()
    maya.plays((1, 1))
    maya.does("tally", value=34)

    assert ids_in(maya.does("again")) == [cleo.id, maya.id]


@pytest.mark.parametrize("cause", ["a pause", "the server asleep"])
def test_time_that_nobody_could_play_in_is_not_walking_away(table, teacher, clock, cause):
    maya, ben = table("duel")
    if cause == "a pause":
        teacher.presses(f"{table.lesson}/pause")
        clock(95)
        teacher.presses(f"{table.lesson}/resume")
    else:
        clock(600)

    assert (ben.polls()["why"], maya.polls()["phase"]) == ("turn", "roll")


def test_a_child_who_is_done_early_practices_and_then_sees_the_result(table):
    maya, ben = table("round")
    maya.shuts_the_box()
    assert (maya.does("practice")["phase"], maya["match"]) == ("roll", None)
    ben.finishes_with_43()

    assert (maya.polls()["phase"], maya["match"]["winners"]) == ("over", [maya.id])


def test_a_child_who_is_out_of_a_race_practices_and_is_told_who_won(table, teacher):
    maya, ben, cleo = table("to-45", 3, race_limit=40)
    maya.finishes_with_43()
    for each in (ben, cleo):
        each.shuts_the_box()
    assert [each["out"] for each in maya.polls()["match"]["players"]] == [True, False, False]
    assert (maya.does("again")["phase"], maya["match"]) == ("roll", None)

    for each in (ben, cleo):
        each.does("again")
    ben.finishes_with_43()
    assert cleo.shuts_the_box()["match"]["winners"] == [cleo.id]
    cleo.does("again")
    assert (maya.polls()["phase"], maya["match"]["winners"]) == ("over", [cleo.id])
    assert [each["total"] for each in maya.does("again")["match"]["players"]] == [0, 0, 0]
    assert len(teacher.exports("games")) == 5


def test_ending_the_lesson_mid_match_keeps_the_tries_but_no_score(table, teacher):
    maya, _ben = table("round")
    maya.plays((6, 3), 9)
    teacher.ends(table.lesson)

    assert (maya.polls()["why"], teacher.accuracy(maya), teacher.exports("games")) == (
        "no-lesson",
        (1, 1),
        [],
    )


def test_deleting_a_child_lets_their_partner_go_on(table, teacher):
    maya, ben = table("duel")
    teacher.submits(f"/students/{maya.id}/delete")

    assert ids_in(ben.polls()) == [COMPUTER, ben.id]


def test_two_players_and_two_tabs_acting_at_once_leave_one_match(table, pupil, teacher):
    maya, ben = table("round")
    for each in (maya, ben):
        each.gets_stuck()
    tabs = [maya, ben, pupil("Maya"), pupil("Ben")]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda tab: tab.does("tally", value=43), tabs))
        assert [tab.looks()["match"]["winners"] for tab in tabs] == [[maya.id, ben.id]] * 4
        list(pool.map(lambda tab: tab.does("again"), tabs))

    assert ben.plays((6, 3), 9)["match"] == maya.polls()["match"]
    assert len(teacher.exports("games")) == 2


@pytest.mark.parametrize("level", ["easy", "best"])
@pytest.mark.parametrize("format_name", ["round", "to-45", "duel", "together"])
def test_the_computer_plays_a_step_at_a_time_and_enters_no_report(table, teacher, clock, format_name, level):
    (maya,) = table(format_name, 1, computer=level, duel_turns=2)
    bot, seen = Bot(maya, Random(2), slips=0), set()
    while maya["match"]["winners"] is None:
        if maya["phase"] == "waiting":
            clock(2)
            maya.polls()
        else:
            bot.acts()
        seen |= {
            each["working"]["text"]
            for each in maya["match"]["players"]
            if each["id"] == COMPUTER and each["working"]
        }

    assert any(text and "=" in text for text in seen)
    assert len(teacher.exports("tries")) == bot.tries


@pytest.mark.parametrize("format_name", GROUP_FORMATS)
@pytest.mark.slow
def test_nobody_is_stuck_however_children_come_and_go(teacher, pupil, children, clock, format_name):
    lesson = teacher.starts(
        "sums-5", format=format_name, group_size=2 + (format_name == "to-45"), race_limit=8, duel_turns=2
    )
    random = Random(format_name)
    bots = [Bot(pupil(child.name.split()[0]), random, slips=0.1) for child in children]
    for turn in range(450):
        bot = random.choice(bots[: 2 + turn // 40 % 4])
        clock(random.choice([0, 1, 2, 2, 2, 2, 2, 2, 25]))
        if turn % 110 == 109:
            teacher.presses(f"{lesson}/students/{bot.pupil.id}", partner=random.choice(children).id)
        if bot.pupil.looks()["phase"] != "waiting":
            bot.acts()
        elif bot.pupil["why"] == "others" and random.random() < 0.3:
            bot.pupil.does("practice")

    for bot in bots:
        for _ in range(200):
            if bot.pupil.looks()["phase"] != "waiting":
                break
            clock(10)
        assert bot.pupil["phase"] != "waiting"
    recorded = [row["student_id"] for row in teacher.exports("tries")]
    assert [recorded.count(str(bot.pupil.id)) for bot in bots] == [bot.tries for bot in bots]


def test_the_same_dice_with_the_computer_seats_it_and_gives_it_those_dice(teacher, pupil, clock):
    teacher.starts(format="same-dice", group_size=1)
    maya = pupil("Maya")
    rolled = maya.rolls()["dice"]
    clock(2)

    assert ids_in(maya.polls()) == [maya.id, COMPUTER]
    assert maya["match"]["players"][1]["working"]["dice"] == rolled


def test_a_child_who_never_came_is_not_said_to_have_left(teacher, pupil, children, clock):
    lesson = teacher.groups("round", children[:3], group_size=3)
    maya, ben = pupil("Maya"), pupil("Ben")
    for each in (maya, ben):
        each.finishes_with_43()
    clock(31)

    assert [(each["away"], each["came"]) for each in ben.polls()["match"]["players"]][1:] == [
        (False, True),
        (True, False),
    ]
    assert "Cleo (did not come)" in words(teacher.opens(f"{lesson}/summary"))
