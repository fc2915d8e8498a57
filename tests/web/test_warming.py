from jinja2 import BaseLoader

from classroom.web import warming


def test_a_childs_way_in_then_needs_no_template_read(app, lesson, cast, children, monkeypatch):
    app.jinja_env.cache.clear()
    warming.warm_up(app)
    monkeypatch.setattr(BaseLoader, "load", None)
    tablet, names = app.test_client(), f"/join/{cast.room.code}"

    for path in ("/join", names, f"{names}/{children[0].id}", children[0].link):
        assert tablet.get(path, follow_redirects=True).status_code == 200
