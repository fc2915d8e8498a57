"""Helpers that act as users do, through real requests."""

import csv
import io
import re
from datetime import timedelta
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from flask import session
from flask_wtf.csrf import generate_csrf

from classroom.services.identity import accounts
from classroom.store.db import now
from classroom.web import access
from tests.support.cast import COACH, PASSWORD

ANY_FORM = "/classes/new"


def page_of(response):
    return BeautifulSoup(response.text, "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())


def rows_of(table):
    """Each row's cells as text, by its heading."""
    return {words(row.th): [words(cell) for cell in row("td")] for row in table.select("tbody tr, tfoot tr")}


def ids_in(state):
    return [each["id"] for each in state["match"]["players"]]


def read_csv(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


class Visitor:
    def __init__(self, app):
        self.app = app
        self.client = app.test_client()
        self._tokens = {}

    def get(self, path, **options):
        return self.client.get(path, buffered=True, **options)

    def opens(self, path):
        response = self.get(path, follow_redirects=True)
        assert response.status_code == 200
        return page_of(response)

    def submits(self, path, token_from=None, **fields):
        return self._posts(path, token_from or path, fields, follow_redirects=True)

    def is_led_to(self, path, token_from=None, **fields):
        """As `submits`, but gives only the path that it leads to, which saves making that page."""
        reply = self._posts(path, token_from or path, fields)
        # That page would have shown it.
        self.client.delete_cookie("notice")
        return urlsplit(reply.headers["Location"]).path

    def _posts(self, path, token_from, fields, **options):
        return self.client.post(path, data={"csrf_token": self._token_on(token_from), **fields}, **options)

    def _token_on(self, path):
        """`ANY_FORM` is opened only once for each cookie, as a page that stays open."""
        cookie = self.client.get_cookie(self.app.config["SESSION_COOKIE_NAME"])
        key = (path, cookie and cookie.value)
        if path != ANY_FORM or key not in self._tokens:
            form = self.get(path, follow_redirects=True)
            assert form.status_code == 200
            # Parsing the whole page would take longer than the server took to make it.
            self._tokens[key] = re.search(r'name="csrf_token"[^>]* value="([^"]+)"', form.text)[1]
        return self._tokens[key]


class TeacherAtDesk(Visitor):
    def __init__(self, app, room):
        super().__init__(app)
        self.room = room
        self.class_page = f"/classes/{room.id}"

    def signs_in(self):
        assert self.is_led_to("/sign-in", email=self.room.email, password=PASSWORD) == "/classes"
        return self

    def is_signed_in(self):
        """As after `signs_in` and opening a form, but with none of their three requests."""
        with self.app.test_request_context():
            access.sign_in_teacher(accounts.with_email(self.room.email))
            token = generate_csrf()
            cookie = self.app.session_interface.get_signing_serializer(self.app).dumps(dict(session))
        self.client.set_cookie(self.app.config["SESSION_COOKIE_NAME"], cookie)
        self._tokens[ANY_FORM, cookie] = token
        return self

    def presses(self, path, **fields):
        return self.submits(path, token_from=ANY_FORM, **fields)

    def starts(self, variant="classic", tally="alone", **fields):
        path = self.is_led_to(
            f"{self.class_page}/lessons/new", ANY_FORM, variant=variant, tally=tally, **fields
        )
        assert path.startswith("/lessons/")
        return path

    def groups(self, format_name, *groups, **fields):
        """Starts a lesson for just these children, in these groups."""
        parts = {f"part_{each['student_id']}": "left-out" for each in self.exports("students")}
        for number, group in enumerate(groups, 1):
            for child in group:
                parts |= {f"part_{child.id}": "playing", f"group_{child.id}": number}
        return self.starts(format=format_name, grouping="by-hand", **parts | fields)

    def sets_homework(self, variant="sums-5", days=1, children=None, **fields):
        """For the whole class unless `children` are named."""
        path = f"{self.class_page}/homework/new"
        ticked = (
            [each.id for each in children]
            if children
            else [each["value"] for each in self.opens(path).select("[name=children]")]
        )
        day = (now() + timedelta(days)).date().isoformat()
        fields = {"goal": "", **fields}
        led_to = self.is_led_to(path, ANY_FORM, variant=variant, closes_on=day, children=ticked, **fields)
        assert led_to.startswith("/lessons/")
        return led_to

    def turns_practice(self, setting):
        """Gives the address of its live view, once it is on."""
        name = words(self.opens(self.class_page).h1)
        assert "Saved." in self.submits(f"{self.class_page}/settings", name=name, practice=setting).text
        link = self.opens(self.class_page).select_one("#practice a")
        return link and link["href"]

    def ends(self, lesson):
        self.is_led_to(f"{lesson}/end", ANY_FORM)

    def exports(self, what):
        return read_csv(self.get(f"{self.class_page}/export/{what}.csv").data)

    def accuracy(self, child, skill="calculate"):
        (row,) = (row for row in self.exports("students") if row["student_id"] == str(child.id))
        return int(row[f"{skill}_right"]), int(row[f"{skill}_questions"])


class Coach(Visitor):
    def signs_in(self):
        assert self.submits("/sign-in", email=COACH, password=PASSWORD).request.path == "/school/overview"
        return self

    def reads_every_class(self, **args):
        """As a browser does, which goes on fetching the page until each class is counted."""
        page = page_of(self.get("/school/overview", query_string=args))
        while more := page.select_one("#classes[hx-get]"):
            page = self.opens(more["hx-get"])
        return page


class Pupil(Visitor):
    def __init__(self, app, child, dice=None):
        super().__init__(app)
        self.id, self.child, self.dice = child.id, child, dice
        self.get(child.link)
        self.looks()

    def __getitem__(self, key):
        return self.state[key]

    def looks(self):
        self.state = self.get("/api/play").json
        return self.state

    def posts(self, body):
        self.last_body = {"step": self.state["step"], **body}
        return self.posts_again()

    def posts_again(self):
        return self.client.post("/api/play", json=self.last_body, headers={"X-CSRFToken": self.state["csrf"]})

    def does(self, action, **arguments):
        response = self.posts({"action": action, **arguments})
        assert response.status_code == 200, response.json
        self.state = response.json
        return self.state

    def rolls(self, *dice):
        if dice:
            self.dice.load(*dice)
        return self.does("roll")

    def answers(self, value, reading=0, **more):
        return self.does("answer", reading=reading, value=value, **more)

    def shuts(self, *tiles):
        return self.does("move", tiles=list(tiles))

    def plays(self, dice, *tiles):
        """One roll of the classic, without a mistake. With no tiles, it cannot be made."""
        self.rolls(*dice)
        self.answers(sum(dice))
        return self.shuts(*tiles) if tiles else self.does("no-move")

    def gets_stuck(self):
        """Leaves 43 on the classic's board."""
        self.plays((1, 1), 2)
        return self.plays((1, 1))

    def finishes_with_43(self):
        self.gets_stuck()
        return self.does("tally", value=43)

    def is_joined_by(self, child):
        page = self.opens("/share")
        (link,) = (each["href"] for each in page.select(".names a") if f"/{child.id}?" in each["href"])
        self.submits(link, picture=child.password)
        return self.looks()

    def polls(self):
        reply = self.get(f"/api/play?version={self['version']}")
        self.state = reply.json if reply.status_code == 200 else self.state
        return self.state

    def shuts_the_box(self):
        for dice, tiles in SHUTTING_ROLLS:
            self.plays(dice, *tiles)
        return self.state


SHUTTING_ROLLS = [((6, 6), (9, 3)), ((6, 6), (8, 4)), ((6, 6), (7, 5)), ((4, 5), (6, 2, 1))]
