"""What the first child to arrive would otherwise wait for, with a queue of others behind."""

from flask import Flask

from classroom.store import alphabet
from classroom.web import assets

_CHILDRENS_TEMPLATES = (
    "base.html",
    "child.html",
    "join/",
    "play/",
    "macros/door.html",
    "macros/forms.html",
    "macros/languages.html",
    "macros/pictures.html",
    "macros/world.html",
)


def warm_up(app: Flask) -> None:
    alphabet.collator()
    for name in app.jinja_env.list_templates():
        if name.startswith(_CHILDRENS_TEMPLATES):
            app.jinja_env.get_template(name)
    with app.test_request_context():
        assets.static_url("")
