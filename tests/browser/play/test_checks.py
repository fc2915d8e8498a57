"""A check, from the teacher's click to the child's last tap."""

from playwright.sync_api import expect

from tests.browser.measuring import faults
from tests.support.checks import gives

FILLED = '#progress circle.filled[r="7"]'


def answers(child, count, slip=0):
    for _ in range(count):
        value, done = child.works_out(), filled_dots(child)
        child.answers(value - slip if value else value + slip)
        # The next question is read only once this answer shows.
        expect(child.page.locator(FILLED)).to_have_count(done + 1)


def filled_dots(child):
    return child.page.locator(FILLED).count()


def test_she_gives_one_to_two_children_and_sees_the_result(laptop, teacher, lesson, tablet):
    maya = tablet()
    fetched = maya.page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert [each for each in fetched if "/check/" in each or "check-screen" in each] == []
    laptop.goto(teacher.class_page)
    laptop.get_by_role("link", name="Checks").click()
    laptop.get_by_label("Topic").select_option("take-20")
    laptop.get_by_text("Only for some children").click()
    laptop.get_by_role("button", name="Untick all").click()
    for name in ("Maya Madeup", "Ben Bogus"):
        laptop.get_by_label(name).check()
    laptop.get_by_role("button", name="Give the check").dblclick()
    expect(laptop.locator(".out")).to_contain_text("0 of 2 have taken it")

    maya.shows("check")
    expect(maya.page.locator("#context, #question")).to_have_text(
        ["Some questions, just for you", "Not sure? Make your best guess."]
    )
    expect(maya.page.locator("#announcer")).to_contain_text("Some questions, just for you. Not sure?")
    expect(maya.page.locator("#guide")).to_be_visible()
    found = faults(maya.page)
    maya.presses("go-on")
    found += faults(maya.page)
    assert maya.page.locator('[data-do="help"]:visible, .die, .tile:visible').count() == 0
    answers(maya, 5, slip=1)
    maya.page.reload()
    maya.shows("check")
    maya.presses("go-on")
    assert filled_dots(maya) == 5
    answers(maya, 15)

    expect(maya.question).to_have_text("All done. Thank you!")
    assert not any(each.isdigit() for each in maya.page.inner_text("#box"))
    found += faults(maya.page)
    maya.presses("go-on")
    maya.plays((6, 3), 9)
    laptop.reload()
    expect(laptop.locator(".by-week tbody tr")).to_have_text(["Maya Madeup 15"])
    assert found + faults(laptop) == []


def test_a_kindergartners_screen_is_the_same_after_right_and_wrong_taps(teacher, tablet):
    gives(teacher, "sums-5")
    hide_the_question = "() => box.innerHTML.replace(question.innerHTML, '').replace(/player=./, '')"
    seen = []
    for name, slip in (("Maya", 0), ("Ben", 1)):
        child, screens = tablet(name), []
        child.presses("go-on")
        for _ in range(3):
            answers(child, 1, slip)
            screens += child.page.evaluate(hide_the_question).split("<")
            assert child.page.text_content("#announcer").endswith("equals what number.")
            assert child.page.text_content("#announcer")[0].isdigit()
        seen.append(screens)

    assert seen[0] == seen[1]
    assert [row["right"] for row in teacher.exports("tries")] == list("111000")


def test_on_a_shared_tablet_one_is_thanked_before_it_is_passed_on(teacher, tablet, cast):
    gives(teacher, "take-5")
    shared = tablet()
    shared.is_joined_by(cast.children["Ben"])
    shared.presses("ready")
    shared.presses("go-on")
    answers(shared, 20)

    assert (shared.player, shared.question.text_content()) == ("Maya", "All done. Thank you!")
    shared.presses("go-on")
    expect(shared.question).to_have_text("Pass to Ben")
    shared.presses("ready")
    assert (shared.panel, shared.player, filled_dots(shared)) == ("check", "Ben", 0)


def test_a_pause_covers_it_and_withdrawing_ends_it_kindly(teacher, lesson, tablet):
    gives(teacher)
    maya = tablet()
    maya.presses("go-on")
    answers(maya, 2)

    teacher.presses(f"{lesson}/pause")
    expect(maya.question).to_have_text("Eyes on your teacher")
    teacher.presses(f"{lesson}/resume")
    expect(maya.page.locator("#context")).to_have_text("Let’s keep going")
    teacher.presses("/checks/1/stop")
    expect(maya.question).to_have_text("That is all for now")
    maya.presses("go-on")
    maya.plays((6, 3), 9)


def test_it_comes_though_no_more_files_get_through(teacher, tablet):
    maya = tablet()
    maya.page.route("**/static/**/*.{js,css}", lambda route: route.abort())

    gives(teacher)

    maya.shows("check")
    expect(maya.page.locator("#progress")).to_have_css("position", "absolute")
