"""What holds for every page, printout and download, in a school where all that can be typed is markup."""

import csv
import io
import zipfile

import openpyxl
import pytest
from werkzeug.http import parse_options_header

from tests.security.site import crawl, every_page, furnish
from tests.support.cast import PASSWORD
from tests.support.people import Visitor, page_of, read_csv

MARKUP = """=</title></textarea><xss>"xss='xss={{7*7}}%(a)s{0}&lt"""
EMAIL = f"{MARKUP}@example.com"
FORMULAS = [
    "=1+1",
    "+1+1",
    "-1+1",
    "@SUM(1)",
    "＝1+1",
    "Ann;=1+1",
    'Ann;"=1+1',
    "<r><t>Ann</t></r>",
    "{=1+1}",
]


def check_is_text(page, where):
    for element in page.find_all():
        assert "xss" not in " ".join([element.name, *element.attrs]), where
    # Escaped twice, or taken for a template.
    for mangled in ("&lt;xss", "&#34;xss", "xss=49"):
        assert mangled not in page.get_text(), where


def check_has_no_inline_code(reply, page):
    where = reply.request.url
    policy = dict(each.split(maxsplit=1) for each in reply.headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["form-action"] == "'self'"
    assert policy["base-uri"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'self'", "'none'"}
    assert not page.select("style, [style], script:not([src], [type='application/json'])"), where
    for element in page.find_all():
        assert not [name for name in element.attrs if name.startswith(("on", "hx-on"))], where


def rename(teacher, child, first, last=""):
    reply = teacher.submits(f"/students/{child.id}", first=first, last=last, language="")
    assert reply.request.path == teacher.class_page
    return reply


@pytest.fixture
def school(app, teacher, pupil, children):
    """The replies to the forms that made it, a child, and the things to put in addresses."""
    settings = f"{teacher.class_page}/settings"
    invitation = page_of(teacher.presses("/account/links")).get_text().partition("/welcome/")[2][:32]
    replies = [
        Visitor(app).submits(f"/welcome/{invitation}", name=MARKUP, email=EMAIL, password=PASSWORD),
        teacher.presses("/account/profile", name=MARKUP, language="en"),
        teacher.submits(settings, name=MARKUP, language="en", way_in="picture"),
        teacher.presses(f"{teacher.class_page}/co-teachers", email=EMAIL),
        *(rename(teacher, child, MARKUP, f"{n}{MARKUP}") for n, child in enumerate(children[:3])),
    ]
    return replies, *furnish(teacher, pupil, "Maya", MARKUP)


def test_every_page_keeps_markup_as_text_keys_its_forms_runs_no_inline_code_and_is_not_cached(
    teacher, pupil, children, school
):
    replies, maya, things = school
    lesson, showing, her_forms = f"/lessons/{things['lesson_id']}", set(), []

    def look_at(pages):
        for reply, page in pages:
            assert reply.status_code < 500
            assert reply.headers["X-Content-Type-Options"] == "nosniff"
            assert reply.headers["Cache-Control"] == "no-store" or "/static/" in reply.request.path
            if page:
                check_is_text(page, reply.request.url)
                check_has_no_inline_code(reply, page)
                if MARKUP in page.get_text():
                    showing.add(reply.request.path)
                if page.select(".masthead nav"):
                    her_forms.extend(page.select("form[method=post]:has(button)"))

    teacher.presses(f"{lesson}/podium", shown="yes")
    look_at(every_page(teacher, maya, things))
    assert len(her_forms) > 30
    replies.append(
        teacher.presses(f"{lesson}/students/{maya.id}/sign-ins/{things['tablet_id']}", really=children[1].id)
    )
    duel = teacher.groups("duel", children[:2], variant=things["variant_id"])
    pupil("Maya"), pupil("Ben")
    look_at(crawl(teacher, [f"{lesson}/summary", duel, f"{duel}/projector"]))
    look_at((each, page_of(each)) for each in replies)

    assert [form for form in her_forms if not form.select_one("[name=form_key]")] == []
    assert showing >= {
        "/account",
        "/me",
        "/variants",
        duel,
        f"{lesson}/summary",
        f"/join/{teacher.room.code}",
        f"/students/{maya.id}/results",
        *(
            f"{teacher.class_page}/{each}"
            for each in ("cards", "families", "results", "skills", "facts", "settings")
        ),
    }


def test_markup_that_is_refused_or_previewed_comes_back_as_text(app, teacher):
    table = f"First name,Last name,{MARKUP}\n{MARKUP},{MARKUP},Ann\nBo,Lee,Cy\n"
    book, workbook = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Ann"])
    book.create_sheet("<xss>").append(["Bo"])
    book.save(workbook)
    designs = [{name: MARKUP} for name in ("rules", "tiles", "faces_a", "name")]
    paper = teacher.opens("/variants?grade=2").select_one("a[href^='/paper/']")["href"].partition("?")[0]
    replies = [
        Visitor(app).submits("/sign-in", email=MARKUP, password=MARKUP),
        Visitor(app).get("/join", query_string={"code": MARKUP}),
        teacher.submits("/classes/new", name=MARKUP, names=table),
        teacher.submits(teacher.class_page, names=f"Class: {MARKUP}\n1. {MARKUP}\n2. Bo"),
        teacher.submits(teacher.class_page, file=(io.BytesIO(workbook.getvalue()), MARKUP)),
        teacher.submits("/variants", link=MARKUP),
        teacher.submits(f"{teacher.class_page}/lessons/new", goal=MARKUP, closes_on=MARKUP),
        teacher.get(f"{teacher.class_page}/results", query_string={"since": MARKUP}),
        teacher.get(paper, query_string={"name": MARKUP}),
        teacher.get("/variants/new", query_string={"name": MARKUP}),
        teacher.submits("/variants/new", rules=MARKUP),
        *(
            teacher.get(
                "/variants/preview", query_string={"sides": "own", "rules": "a+b", "faces_a": "1-6"} | each
            )
            for each in designs
        ),
    ]

    for reply in replies:
        assert "xss" in reply.text, reply.request.url
        check_is_text(page_of(reply), reply.request.url)


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_of_a_csv_is_a_formula_whichever_separator_the_spreadsheet_expects(teacher, pupil, separator):
    maya, _things = furnish(teacher, pupil, "Maya", "=1+1")
    teacher.submits(f"{teacher.class_page}/settings", name="=1+1", language="en", way_in="picture")

    for formula in FORMULAS:
        rename(teacher, maya, formula)
        with zipfile.ZipFile(io.BytesIO(teacher.get(f"/students/{maya.id}/records.zip").data)) as archive:
            files = [archive.read(name) for name in archive.namelist()]
        files.append(teacher.get(f"{teacher.class_page}/export/students.csv").data)

        assert read_csv(files[-1])[0]["student"].replace("'", "") == formula
        for file in files:
            for row in csv.reader(io.StringIO(file.decode("utf-8-sig")), delimiter=separator):
                assert not [cell for cell in row if cell.lstrip('"').startswith(tuple("=+-@＝"))]


def test_a_workbook_holds_each_name_as_it_was_typed(teacher, children):
    for formula in FORMULAS:
        rename(teacher, children[0], formula)
        content = teacher.get(f"{teacher.class_page}/export/students.xlsx").data
        cell = openpyxl.load_workbook(io.BytesIO(content)).active["B2"]

        assert (cell.value, cell.data_type) == (formula, "s")


@pytest.mark.parametrize("name", [MARKUP, '../..\\a"; filename="b.exe', "a\r\nSet-Cookie: b=c", "．．／李＂"])
def test_a_name_cannot_steer_a_download(teacher, children, name):
    rename(teacher, children[0], name)
    teacher.submits(f"{teacher.class_page}/settings", name=name, language="en", way_in="picture")

    for path in (f"/students/{children[0].id}/records.zip", f"{teacher.class_page}/export/games.csv"):
        header = teacher.get(path).headers["Content-Disposition"]
        kind, options = parse_options_header(header)
        assert kind == "attachment"
        assert options["filename"].endswith(path[-4:])
        assert not set(options["filename"] + header) & set("/\\<>\r\n")
