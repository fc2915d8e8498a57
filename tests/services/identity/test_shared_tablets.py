from collections import Counter
from random import Random

import pytest

from classroom.game.formats import FORMATS
from tests.support.bot import Bot
from tests.support.people import page_of


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_match_is_played_out_and_each_try_goes_to_whoever_had_the_tablet(
    teacher, pupil, children, format_name
):
    teacher.groups(format_name, children[:2], variant="sums-5", race_limit=5, duel_turns=2)
    tablet, tries = pupil("Maya"), Counter()
    tablet.is_joined_by(children[1])
    bot = Bot(tablet, Random(1))
    while len(+tries) < 2 or tablet["phase"] != "over" or tablet["result"]["has_next_round"]:
        player, before = tablet["player"]["id"], bot.tries
        bot.acts()
        tries[str(player)] += bot.tries - before

    assert Counter(row["student_id"] for row in teacher.exports("tries")) == tries


def test_solo_games_alternate_and_each_try_goes_to_the_right_child(teacher, maya, children):
    ben = children[1]
    maya.rolls(1, 1)
    assert maya.is_joined_by(ben)["player"]["id"] == maya.id
    maya.answers(2)
    maya.shuts(2)
    maya.plays((1, 1))
    maya.does("tally", value=43)
    assert maya.does("again")["player"]["id"] == ben.id
    maya.rolls(6, 3)
    maya.answers(1)

    assert (teacher.accuracy(maya), teacher.accuracy(ben)) == ((2, 2), (0, 1))


def test_those_who_share_a_tablet_play_each_other(teacher, pupil, children):
    teacher.groups("duel", children[:2], children[2:4])
    tablet = pupil("Maya")
    state = tablet.is_joined_by(children[2])

    assert (
        [each["id"] for each in state["match"]["players"]]
        == state["seats"]
        == [children[0].id, children[2].id]
    )


def test_a_retry_is_recognized_after_the_turn_has_passed(teacher, pupil, children):
    teacher.groups("together", children[:2])
    tablet = pupil("Maya")
    tablet.is_joined_by(children[1])
    assert tablet.plays((6, 3), 9)["player"]["id"] == children[1].id

    assert tablet.posts_again().json == tablet.state
    assert tablet.posts({"action": "roll", "player": children[0].id}).status_code == 409


def test_a_slow_child_is_not_left_behind_by_their_own_tablet(teacher, pupil, children, clock):
    teacher.groups("duel", children[:2])
    tablet = pupil("Maya")
    before = tablet.is_joined_by(children[1])
    clock(95)

    assert tablet.polls() == before


def test_not_you_takes_only_that_child_off_the_tablet(teacher, pupil, children):
    teacher.groups("round", children[:2])
    tablet = pupil("Maya")
    tablet.is_joined_by(children[1])
    page = page_of(tablet.submits("/leave", token_from="/play", player=children[0].id))

    assert page.find(id="box")
    assert (tablet.looks()["seats"], tablet["phase"]) == ([children[1].id], "roll")


def test_a_child_of_another_class_cannot_be_added(maya, cast):
    olive = cast.children["Olive"]
    maya.submits(f"/join/{cast.other_room.code}/{olive.id}?share=1", picture=olive.password)

    assert maya.looks()["seats"] == [olive.id]


def test_a_third_child_leaves_the_duel_alone_and_gets_turns_against_the_computer(teacher, pupil, children):
    teacher.groups("duel", children[1:3], [children[0], children[3]])
    tablet = pupil("Ben")
    tablet.is_joined_by(children[2])
    tablet.plays((1, 1), 2)
    assert tablet.is_joined_by(children[0])["open"] == [1, 3, 4, 5, 6, 7, 8, 9]

    assert tablet.plays((1, 1))["player"]["id"] == children[2].id
    assert [each["id"] for each in tablet.plays((6, 6))["match"]["players"]] == [children[0].id, -1]


def test_in_a_cards_only_class_a_friend_joins_by_scanning_their_card(teacher, maya, children):
    teacher.submits(f"{teacher.class_page}/settings", name="Room 3", way_in="card")
    assert "Scan your friend’s card" in maya.opens("/share").text

    maya.get(children[1].link)
    assert maya.looks()["seats"] == [children[0].id, children[1].id]

    maya.get(children[2].link)
    assert maya.looks()["seats"] == [children[2].id]
