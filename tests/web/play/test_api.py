from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from classroom.app import Settings, close_app, create_app
from classroom.store.db import db
from classroom.store.engine import reading, sqlite_of

KEYS = "csrf version player step phase tiles open dice readings target score help part match why".split()


def test_every_state_holds_every_key(pupil, teacher):
    maya = pupil("Maya")
    states = [maya.state]
    teacher.starts()
    states += [maya.looks(), maya.rolls(1, 1), maya.answers(2), maya.shuts(2), maya.plays((1, 1))]
    states += [maya.does("tally", value=43)]

    assert [state["phase"] for state in states] == "waiting roll answer tiles roll tally over".split()
    assert states[0]["why"] == "no-lesson"
    assert len({frozenset(state) - {"right"} for state in states}) == 1
    assert set(KEYS) <= set(states[0])


def test_no_value_reaches_the_tablet_before_it_is_given(pupil, teacher):
    teacher.starts("multiply-then")
    maya = pupil("Maya")

    assert maya.rolls(4, 5, 3)["readings"] == [
        {"id": 0, "text": "(4 × 5) + 3"},
        {"id": 1, "text": "(4 × 5) − 3"},
    ]
    assert (maya["target"], maya["solved"]) == (None, [])
    assert maya.answers(1, reading=1)["part"] == {"index": 0, "text": "4 × 5"}
    assert (maya["help"]["answer"], maya["readings"]) == (None, [{"id": 1, "text": "(4 × 5) − 3"}])


def test_the_score_is_not_told_before_it_is_added_up(maya):
    assert maya.gets_stuck()["score"] is None


def test_another_tablet_carries_on_from_the_same_place(maya, pupil):
    maya.rolls(6, 3)
    maya.answers(8)
    there, here = pupil("Maya").state, maya.looks()

    assert there | {"csrf": ""} == here | {"csrf": ""}


def test_the_best_score_is_the_one_to_beat_on_this_variant(maya, teacher):
    assert maya.finishes_with_43()["best"] is None
    assert maya.does("again")["best"] == 43
    teacher.starts("three-dice")
    assert maya.looks()["best"] is None
    teacher.starts("classic")
    assert maya.looks()["best"] == 43


def test_wrong_wrong_right_and_resent_is_none_of_one(maya, teacher):
    maya.rolls(6, 3)
    for value in (7, 8, 9):
        maya.answers(value)
    again = maya.posts_again()

    assert (again.status_code, again.json) == (200, maya.state)
    assert teacher.accuracy(maya) == (0, 1)
    assert [row["answer"] for row in teacher.exports("tries")] == ["7", "8", "9"]


def test_asking_for_help_is_not_a_right_first_try_and_no_mistake(maya, teacher):
    maya.rolls(6, 3)
    maya.does("help", reading=0, ms=1200)
    maya.answers(9)
    columns = ("answer", "right", "try", "help", "ms", "mistake")

    assert teacher.accuracy(maya) == (0, 1)
    assert [[row[name] for name in columns] for row in teacher.exports("tries")] == [
        ["", "0", "1", "0", "1200", ""],
        ["9", "1", "2", "1", "", ""],
    ]


def test_a_retry_is_answered_after_a_restart_and_the_end_of_the_lesson(maya, teacher, lesson, data):
    maya.rolls(6, 3)
    maya.answers(8)
    teacher.ends(lesson)
    maya.client.application = restarted = create_app(Settings(data))
    again = maya.posts_again()
    close_app(restarted)

    assert (again.status_code, again.json["right"], again.json["phase"]) == (200, False, "waiting")


def test_copies_of_a_request_sent_at_once_are_stored_once(maya, pupil, teacher):
    maya.rolls(6, 3)
    tabs = [pupil("Maya") for _ in range(6)]
    with ThreadPoolExecutor(len(tabs)) as pool:
        states = list(pool.map(lambda tab: tab.answers(9), tabs))

    assert {state["step"] for state in states} == {maya["step"] + 1}
    assert len(teacher.exports("tries")) == 1


def test_a_stale_step_or_another_player_gets_the_current_state(maya, ben, teacher):
    maya.rolls(6, 3)
    answer = {"action": "answer", "reading": 0, "value": 9}
    for change in ({"step": maya["step"] - 1}, {"step": 10**30}, {"player": ben.id}):
        reply = maya.posts(answer | change)
        assert (reply.status_code, reply.json) == (409, maya.state)

    assert teacher.exports("tries") == []


def test_an_answer_meant_for_the_last_lesson_does_not_land_in_the_next(maya, teacher):
    maya.rolls(6, 3)
    teacher.starts("three-dice")
    reply = maya.posts({"action": "answer", "reading": 0, "value": 9})

    assert (reply.status_code, reply.json["phase"], reply.json["step"]) == (409, "roll", maya["step"] + 1)


def test_the_checks_come_in_their_order(app, maya):
    assert app.test_client().post("/api/play", data="{").status_code == 401
    assert maya.client.post("/api/play", data="{").status_code == 403
    assert maya.client.post("/api/play", data="{", headers={"X-CSRFToken": "é"}).json["error"]
    assert maya.posts({"step": 999, "action": "fly"}).status_code == 400
    assert maya.posts({"step": 999, "action": "no-move"}).status_code == 409
    assert maya.posts({"action": "no-move"}).status_code == 400
    assert maya.posts({"action": "roll", "unknown": [1]}).status_code == 200


@pytest.mark.parametrize(
    "change",
    [{"value": bad} for bad in (-1, 10**15 + 1, "9", 9.0, True, None)]
    + [{"step": None}, {"reading": 5}, {"ms": -1}, {"ms": "x"}, {"player": "1"}, {"action": ["roll"]}]
    + [{"action": "move", "tiles": bad} for bad in (9, ["9"], None)],
)
def test_a_malformed_request_is_refused_and_changes_nothing(maya, change):
    before = maya.rolls(6, 3)
    reply = maya.posts({"action": "answer", "reading": 0, "value": 9} | change)

    assert (reply.status_code, list(reply.json)) == (400, ["error"])
    assert maya.looks() == before


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"\xff\xfe\xfd", b"[" * 60_000, b'{"step":' + b"9" * 5000 + b"}"], ids=len
)
def test_a_body_that_is_no_json_object_is_refused(maya, body):
    assert maya.client.post("/api/play", data=body, headers={"X-CSRFToken": maya["csrf"]}).status_code == 400


def test_an_unchanged_poll_is_one_query_and_an_empty_reply(app, maya):
    statements = []
    with app.app_context():
        if db.engine.dialect.name == "sqlite":
            sqlite_of(reading()).set_trace_callback(lambda sql: statements.append(sql.split()[0]))
        else:
            event.listen(
                db.engine, "before_cursor_execute", lambda *call: statements.append(call[2].split()[0])
            )
    reply = maya.get(f"/api/play?version={maya['version']}")

    assert (reply.status_code, reply.data, statements) == (204, b"", ["SELECT"])


def test_a_poll_notices_the_end_of_the_lesson_and_another_child(maya, teacher, lesson):
    assert maya.get(f"/api/play?version={maya['version']}&player={maya.id + 1}").status_code == 200
    teacher.ends(lesson)
    assert maya.get(f"/api/play?version={maya['version']}").json["why"] == "no-lesson"


def test_playing_never_writes_the_cookie(maya):
    replies = [maya.get("/play"), maya.get("/api/play"), maya.posts({"action": "roll"})]

    assert [reply.headers.get("Set-Cookie") for reply in replies] == [None] * 3


def test_the_state_says_how_a_game_came_out_so_that_the_screen_need_not_judge(maya):
    assert (maya.gets_stuck()["sum"], maya["result"]) == ("1 + 3 + 4 + 5 + 6 + 7 + 8 + 9", None)
    first = maya.does("tally", value=43)
    maya.does("again")
    second = maya.shuts_the_box()
    maya.does("again")
    third = maya.finishes_with_43()

    told = [
        ([key for key, so in each["result"].items() if so], each["best_so_far"])
        for each in (first, second, third)
    ]
    assert told == [([], 43), (["is_shut", "is_new_best"], 0), ([], 0)]


def test_it_says_who_has_won_and_whether_a_race_goes_on(teacher, pupil, children):
    teacher.groups("to-45", children[:2], race_limit=50)
    maya, ben = pupil("Maya"), pupil("Ben")
    maya.finishes_with_43()
    assert (ben.shuts_the_box()["result"]["has_next_round"], ben["best_so_far"]) == (True, None)

    ben.does("again")
    maya.looks()
    maya.does("again")
    maya.finishes_with_43()
    ben.shuts_the_box()

    results = [each.looks()["result"] for each in (maya, ben)]
    assert [(each["has_won"], each["has_next_round"]) for each in results] == [(False, False), (True, False)]


def test_it_says_what_is_added_and_whom_a_waiting_child_watches(teacher, pupil, children):
    teacher.groups("together", children[:2], variant="tables-9")
    maya, ben = pupil("Maya"), pupil("Ben")

    assert (maya.rolls(7, 8)["adds_dice"], maya.answers(56)["sum"]) == (False, "5 + 6")
    assert (maya["watching"], ben.looks()["watching"]) == (None, maya.id)
    teacher.starts()
    maya.looks()
    assert (maya.rolls(6, 3)["adds_dice"], maya.answers(9)["sum"]) == (True, None)
