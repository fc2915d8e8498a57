"""Flask's signed cookie, read faster. A tablet sends the same one every second, all day."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from flask import Flask, Request, Response
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData

_COOKIES_REMEMBERED = 4096
_LONGEST_COOKIE = 1024


class Sessions(SecureCookieSessionInterface):
    """A cookie's age is not looked at: the sign-in that it names expires in the database."""

    def __init__(self) -> None:
        self._read = lru_cache(_COOKIES_REMEMBERED)(self._verified)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        return self.session_class(self.read(app, request.cookies.get(self.get_cookie_name(app), "")))

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # Flask would add `Vary: Cookie` to a static file, which a tablet would then fetch again for each child.
        if not response.cache_control.public:
            super().save_session(app, session, response)

    def read(self, app: Flask, cookie: str) -> Mapping[str, Any]:
        """Empty unless this app signed it."""
        try:
            return self._read(app, cookie)
        except BadData:
            return {}

    def _verified(self, app: Flask, cookie: str) -> dict[str, Any]:
        # A signature still holds with any amount of padding, and each such cookie would be remembered.
        if len(cookie) > _LONGEST_COOKIE:
            raise BadData("Too long")
        signer = self.get_signing_serializer(app)
        assert signer is not None
        return dict(signer.loads(cookie))
