from io import BytesIO
from pathlib import PureWindowsPath

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from classroom.services.operations import backups, network
from scripts import chromium
from tests.browser.screens import HOST
from tests.support.network import NAME, TABLET, WIFI, announce, plug_in


@pytest.fixture(autouse=True)
def on_wifi(app, port, monkeypatch):
    """Every browser here is on loopback, so the server is told that an iPad's requests came from elsewhere."""
    usual = app.wsgi_app

    def answer(environ, start_response):
        is_tablet = environ.get("HTTP_USER_AGENT") == "iPad"
        return usual(environ | {"REMOTE_ADDR": TABLET} if is_tablet else environ, start_response)

    app.wsgi_app, app.config["LISTEN_PORT"] = answer, port
    plug_in(monkeypatch, wifi=WIFI)
    announce(monkeypatch, NAME)


@pytest.fixture
def ipad(browser):
    """Unlike the other tests' tablets, it can look up the laptop's name."""
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND"
    own = browser.browser_type.launch(executable_path=chromium.find(), args=[rules, "--no-proxy-server"])
    yield own.new_page(user_agent="iPad")
    own.close()


def test_one_scan_turns_home_green_and_puts_the_name_on_the_cards(laptop, ipad, port, teacher):
    laptop.goto("/classes")
    check = laptop.locator(".tablet-check")
    ipad.goto("http://" + check.locator(".to-type").inner_text())
    ipad.get_by_role("link", name="Enter the class code").click()

    expect(ipad.get_by_label("Class code")).to_be_visible()
    expect(laptop.locator(".arrived")).to_contain_text(f"It also found this computer by its name, {NAME}")
    laptop.reload()
    expect(check).to_have_count(0)
    laptop.goto(teacher.class_page)
    laptop.get_by_role("button", name="Print sign-in cards").click()
    expect(laptop.locator(".sign-in-card").first).to_contain_text(f"{NAME}:{port}")


def test_the_longest_sheet_for_it_is_one_page(app, laptop, monkeypatch):
    home = PureWindowsPath(r"C:\Users\maria.guadalupe.madeup.SCHOOLDISTRICT\AppData\Local")
    app.jinja_env.globals["operating_system"] = lambda: "windows"
    plug_in(monkeypatch, wifi=WIFI, dock="203.0.113.107", vpn="203.0.113.108")
    monkeypatch.setattr(
        network, "listening_program", lambda: home / "Programs/Shut the Box/python/pythonw.exe"
    )
    monkeypatch.setattr(backups, "database_file", lambda: home / "shut-the-box-classroom/classroom.sqlite3")

    for language, heading in (("en", "What to allow"), ("es", "Qué permitir")):
        laptop.goto(f"/tablets/for-it?language={language}")
        for paper in ("A4", "Letter"):
            pages = PdfReader(BytesIO(laptop.pdf(format=paper))).pages
            assert [heading in page.extract_text() for page in pages] == [True], (language, paper)
