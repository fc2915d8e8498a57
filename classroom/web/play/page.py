"""The play screen's page, for students' games and a teacher's own."""

import json
from collections.abc import Iterable
from functools import cache

from babel import Locale
from flask import render_template
from flask_babel import force_locale, get_locale, ngettext

_PARTS = ("screen", "help", "players", "leaving", "world", "tables", "check")
# Enough to meet each of a language's forms that a child's counts can.
_COUNTS = range(200)


def _plural(singular: str, plural: str) -> dict[str, str]:
    """Each form, under the name that a browser's `Intl.PluralRules` gives it."""
    form_of = Locale.parse(get_locale()).plural_form
    return {form_of(count): ngettext(singular, plural, count) for count in _COUNTS}


@cache
def words_in(language: str) -> dict[str, object]:
    with force_locale(language):
        loaded = (json.loads(render_template(f"play/words/{each}.json", plural=_plural)) for each in _PARTS)
        return {key: words for part in loaded for key, words in part.items()}


def words_script(language: str) -> bytes:
    """Served as a static file, so that a tablet fetches its words only once."""
    words = json.dumps(words_in(language), ensure_ascii=False)
    return f'window.WORDS = {{ ...window.WORDS, "{language}": {words} }};'.encode()


def render(api: str, languages: Iterable[str] = (), *, is_trial: bool = False) -> str:
    """It loads its words in each of `languages` too, so that they can change with the turn."""
    words = {each: words_in(each) for each in sorted({str(get_locale()), *languages})}
    return render_template("play/screen.html", api=api, words=words, is_trial=is_trial)
