"""A form as a browser holds it: read from a page once, and sent whenever and as often as the test likes."""

from urllib.parse import urljoin

from tests.support.people import page_of, words


class OpenForm:
    def __init__(self, visitor, reply, button):
        """The first form on the page whose button says that."""
        self.visitor, self.page = visitor, page_of(reply)
        pressed = next(each for each in self.page.select("form button") if words(each) == button)
        self.element = pressed.find_parent("form")
        self.action = urljoin(reply.request.full_path, self.element.get("action", "")).partition("#")[0]
        self.entries = _entries_of(self.element)
        if pressed.get("name"):
            self.entries[pressed["name"]] = [pressed.get("value", "")]

    @classmethod
    def at(cls, visitor, path, button):
        return cls(visitor, visitor.get(path, follow_redirects=True), button)

    def sends(self, **typed):
        self.entries |= typed
        return self.visitor.client.post(self.action, data=dict(self.entries), follow_redirects=True)


def errors_in(reply):
    return [words(each) for each in page_of(reply).select(".error:not([hidden])")]


def notice_in(reply):
    return words(page_of(reply).select_one(".notice[role=status]"))


def _entries_of(form):
    entries = {}
    for control in form.select("input[name]:not([type=file]), select[name], textarea[name]"):
        if control.name == "select":
            value = (control.select_one("[selected]") or control.option)["value"]
        elif control.name == "textarea":
            value = control.text.strip()
        elif control.get("type") in ("radio", "checkbox") and not control.has_attr("checked"):
            continue
        else:
            value = control.get("value", "")
        entries.setdefault(control["name"], []).append(value)
    return entries
