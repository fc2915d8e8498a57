import gzip
import re
import shutil

import pytest

from classroom import paths
from classroom.web import assets

GZIP = {"Accept-Encoding": "gzip"}


def files_named_in(page):
    return set(re.findall(r'"(/static/[^"#]+)', page.text))


def test_static_files_are_compressed_and_cached_for_good(maya):
    addresses = files_named_in(maya.get("/play"))
    assert {each.rpartition(".")[2] for each in addresses} == {"css", "js", "svg"}

    for address in addresses:
        reply = maya.get(address, headers=GZIP)
        assert gzip.decompress(reply.data) == maya.get(address).data
        assert reply.headers["Cache-Control"] == "public, max-age=31536000, immutable"
        assert reply.headers["Vary"] == "Accept-Encoding"
        assert "Set-Cookie" not in reply.headers
        again = maya.get(address, headers=GZIP)
        assert (again.data, again.headers) == (reply.data, reply.headers)


@pytest.fixture
def change_a_file(tmp_path, monkeypatch):
    def forget():
        for remembered in (assets._files, assets._prefix, assets._compressed):
            remembered.cache_clear()

    def change():
        monkeypatch.setattr(paths, "STATIC", shutil.copytree(paths.STATIC, tmp_path / "static"))
        (paths.STATIC / "css" / "base.css").write_text("/* Changed */")
        forget()

    yield change
    forget()


def test_a_changed_file_has_a_new_address_and_the_old_one_is_not_cached(maya, change_a_file):
    before = files_named_in(maya.get("/play"))
    change_a_file()

    assert not before & files_named_in(maya.get("/play"))
    assert maya.get(min(before)).headers["Cache-Control"] == "no-cache"


def test_a_childs_pages_are_compressed_but_none_that_repeats_its_request(maya, cast):
    names = f"/join/{cast.room.code}"
    for path in (names, f"{names}/{maya.id}", "/play"):
        page = gzip.decompress(maya.get(f"{path}?share=echo&code=echo", headers=GZIP).data)
        assert b"<html" in page
        assert b"echo" not in page

    repeating = maya.get("/join?code=echo", headers=GZIP)
    assert b"echo" in repeating.data
