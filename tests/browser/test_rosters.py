from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.services.rosters.test_reading import SAMPLES


def test_a_teacher_uploads_a_list_and_unticks_a_child(laptop, tmp_path):
    laptop.goto("/classes/new")
    laptop.get_by_label("Class name").fill("3.º A")
    laptop.get_by_label("Or upload a list").set_input_files(SAMPLES / "spanish-semicolons-1252.csv")
    laptop.get_by_role("button", name="Make the class").click()
    laptop.get_by_label("Martín Ybarra").uncheck()
    laptop.screenshot(path=tmp_path / "preview.png", full_page=True)

    assert Axe().run(laptop).response["violations"] == []

    laptop.get_by_role("button", name="Make the class").click()

    expect(laptop.get_by_text("Added 4 students.")).to_be_visible()


def test_a_file_of_six_megabytes_is_refused_beside_its_field_and_the_form_is_kept(laptop):
    laptop.goto("/classes/new")
    laptop.get_by_label("Class name").fill("Room 4")
    laptop.get_by_label("Or upload a list").set_input_files(
        {"name": "list.csv", "mimeType": "text/csv", "buffer": b"x" * 6_000_000}
    )
    laptop.get_by_role("button", name="Make the class").click()

    expect(laptop.get_by_role("alert")).to_contain_text("That list is over 2 MB.")
    laptop.get_by_label("Students’ names").fill("Nia Newcomer")
    laptop.get_by_role("button", name="Make the class").click()
    expect(laptop.get_by_role("heading", name="Room 4")).to_be_visible()
