import pytest

from benchmarks import wire
from benchmarks.load.school import School
from tests.browser.screens import Tablet
from tests.support.servers import serving


@pytest.mark.sqlite
def test_a_first_visit_is_under_150_kb_and_later_ones_under_10(tmp_path, open_page):
    room = School.made_in(tmp_path, "--weeks 0 --students 30").demo["classes"][0]
    child = room["students"][0]
    with serving("--data", tmp_path) as server, wire.counted(server.port) as meter:
        page = open_page(meter.port)
        first, *later = wire.visits(page, meter, room["code"], child["name"], child["password"]).values()
        page.close()

    assert 50_000 < first.received < 150_000
    assert max(each.received for each in later) < 10_000


@pytest.mark.sqlite
def test_the_next_child_fetches_no_file_again_though_the_tab_was_closed(app, lesson, tablet, children):
    maya, asked, answer = tablet(), [], app.wsgi_app
    context = maya.page.context
    maya.page.close()
    app.wsgi_app = lambda environ, start: (asked.append(environ["PATH_INFO"]), answer(environ, start))[1]

    page = context.new_page()
    page.goto(children[1].link)

    assert Tablet(page).player == "Ben"
    assert [path for path in asked if path.endswith((".css", ".js"))] == []
