"""Hypothesis at the play API and at every form."""

import json
import os
from random import Random
from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from classroom.services.identity import account_links
from classroom.web.access import rule_of
from tests.security.site import every_page, furnish, routes_of, stored, tokens_of
from tests.support.bot import Bot
from tests.support.people import page_of

EFFORT = int(os.environ.get("CLASSROOM_TEST_EFFORT", "1"))
ODD = [
    *("", " ", "0", "-1", "1", "1e9", "nan", "1_0", "²", "٣", "9" * 10, "9" * 30, "9" * 5000),
    *("\x00", "a\r\nb", "\ufffe", "<b>é李</b>", "x" * 3000, "%s{0}", "%", "../..", "a/0", "1-999"),
    *("2026-02-30", "0001-01-01", "9999-12-31"),
]
ARGUMENTS = (
    "address class code first games grade language last name next only page player practice really share"
)
ARGUMENTS += " sort step student teacher topic v variant version"
LAST = ["live.student", "lessons.new", "live.correct", "students.move", "class_settings.next_year"]
"""Each takes away something that those before it need."""
ACTIONS = ["roll", "answer", "move", "no-move", "tally", "help", "again", "practice", "choose"]

any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just(10**30),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)
small = st.integers(-1, 13)
well_formed = st.fixed_dictionaries(
    {
        "action": st.sampled_from(ACTIONS),
        "reading": st.integers(-1, 2),
        "value": small,
        "tiles": st.lists(small, max_size=3),
        "variant": st.integers(-1, 2),
    },
    optional={"part": st.integers(-1, 2)},
)
spoiled = st.dictionaries(
    st.sampled_from(["action", "step", "player", "ms", "reading", "value", "part", "tiles", "variant"]),
    small | any_json,
    max_size=1,
)
not_requests = st.binary() | any_json.map(json.dumps) | st.sampled_from(["[" * 9000, "9" * 9000, '"\\ud800"'])


@pytest.mark.parametrize("format_name", ["solo", "duel"])
def test_a_malformed_or_untimely_action_changes_no_game(app, teacher, pupil, children, format_name):
    teacher.groups(format_name, children[:2])
    players = [pupil("Maya"), pupil("Ben")]
    bots, refused_in = {each: Bot(each, Random(3), slips=0.1) for each in players}, set()

    @settings(max_examples=EFFORT * 30)
    @given(st.lists(st.tuples(well_formed, spoiled) | not_requests, min_size=4, max_size=4))
    def check(requests):
        states = [each.looks() for each in players]
        actor = next(each for each in players if each["phase"] != "waiting")
        before = stored(app)
        for player, request in zip(players * 2, requests, strict=True):
            is_json = isinstance(request, tuple)
            body = json.dumps({"step": player["step"]} | request[0] | request[1]) if is_json else request
            reply = player.client.post("/api/play", data=body, headers={"X-CSRFToken": player["csrf"]})
            assert reply.status_code in (200, 400, 409)
            if reply.status_code == 200 and reply.json["step"] > player["step"]:
                assert is_json
                assert request[1].get("step", player["step"]) == player["step"]
                return
            refused_in.add(player["phase"])
            assert stored(app) == before
        assert [each.looks() for each in players] == states
        bots[actor].acts()

    check()
    assert refused_in >= {"roll", "answer", "tiles"}


def as_shown(form):
    """What the form would send untouched, and the names of all its fields."""
    sent, names = {}, set()
    for field in form.select("[name]:not([type=file], [name=csrf_token])"):
        names.add(field["name"])
        if field.name == "select":
            sent[field["name"]] = (field.select_one("[selected]") or field.option or {}).get("value", "")
        elif field.get("type") not in ("radio", "checkbox") or field.has_attr("checked"):
            sent.setdefault(field["name"], field.get("value", ""))
    return sent, names


def forms_on(reply, page):
    for form in page.select("form") if page else ():
        sent, names = as_shown(form)
        path = urljoin(reply.request.path, form.get("action", ""))
        yield form.get("method", "get").upper(), path, sent, names
        for live in [form, *form.select("[hx-get]")]:
            if live.get("hx-get"):
                yield "GET", urlsplit(live["hx-get"]).path, sent, names


def test_no_odd_value_in_a_form_or_an_address_gives_a_500(app, teacher, pupil):
    maya, things = furnish(teacher, pupil, "Maya")
    teacher.submits("/classes/new", name="Room 4")
    previews = [
        teacher.submits(path, name="A", names="First,Last\nAl,Bo")
        for path in ("/classes/new", teacher.class_page)
    ]
    with app.app_context():
        invitation = account_links.issue()
    previews.append(maya.get(f"/welcome/{invitation}"))
    urls, forms = app.url_map.bind(""), {}
    for reply, page in [*every_page(teacher, maya, things), *((each, page_of(each)) for each in previews)]:
        for method, path, sent, names in forms_on(reply, page):
            if names:
                forms.setdefault((urls.match(urlsplit(path).path, method)[0], method), (path, sent, names))
    for route in routes_of(app, "GET"):
        forms.setdefault((route.rule.endpoint, "GET"), (route.path(things), {}, set()))
    for endpoint in LAST:
        forms[endpoint, "POST"] = forms.pop((endpoint, "POST"))

    assert {endpoint for endpoint, _method in forms} >= {
        "lessons.forecast",
        "rosters.for_class",
        "variants.edit",
    }
    for (endpoint, method), form in forms.items():
        visitor = teacher if rule_of(app.view_functions[endpoint]) in ("teacher", "admin") else maya
        # The forms for joining and leaving end her sign-in.
        if visitor is maya and maya.get("/api/play").status_code == 401:
            maya.get(maya.child.link)
        try_odd_values(visitor, endpoint, method, *form)


def try_odd_values(visitor, key, method, path, shown, names):
    """In a field or two at a time. The rest stay valid, so that the odd ones reach whatever uses them."""
    address, _mark, query = path.partition("?")
    token = tokens_of(visitor)[0] if method == "POST" else {}
    shown |= {name: "Ann" for name in ("name", "names") if name in names and not shown.get(name)}
    odd = st.sampled_from(ODD) | st.text(max_size=8)
    in_fields = st.dictionaries(st.sampled_from(sorted(names) or ["unknown"]), odd, min_size=1, max_size=2)

    @seed(key)
    @settings(max_examples=EFFORT * (3 + min(len(names), 12)))
    @given(in_fields, st.none() | odd if names else odd)
    def check(changes, argument):
        arguments = dict.fromkeys(ARGUMENTS.split(), argument) if argument else {}
        if method == "GET":
            reply = visitor.get(address, query_string=arguments | shown | changes)
        else:
            reply = visitor.client.post(
                f"{address}?{query}&{urlencode(arguments)}", data=shown | changes | token
            )
        assert reply.status_code < 500
        assert key.startswith("join.") or b"That page was out of date" not in reply.data

    check()
