"""What Safari 15.0 does differently, acted out in Chromium."""

from playwright.sync_api import expect


def test_a_page_kept_for_back_is_not_shown_after_signing_out(laptop):
    laptop.goto("/classes")
    laptop.context.clear_cookies()

    left = laptop.evaluate(
        "() => { dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));"
        " return document.body.textContent; }"
    )

    assert left == ""
    expect(laptop.get_by_label("Password")).to_be_visible()


def test_a_button_asks_first_though_the_form_is_not_told_of_it(laptop, children):
    asked = []
    laptop.add_init_script("delete SubmitEvent.prototype.submitter")
    laptop.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    laptop.goto(f"/students/{children[0].id}")

    laptop.locator("[name=for_class]").click()

    assert len(asked) == 1
    assert laptop.url.endswith(f"/students/{children[0].id}")
