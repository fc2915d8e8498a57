from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.servers import serving

SIX_MB = [b"x" * 1_000_000] * 6


@pytest.mark.parametrize("headers", [{"Content-Length": "6000000"}, {}], ids=["stated length", "chunked"])
def test_a_body_that_is_too_long_is_heard_out_so_that_its_refusal_arrives(data, headers):
    with (
        serving("--data", data) as server,
        closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection,
    ):
        connection.request("POST", "/sign-in", iter(SIX_MB), headers)
        reply = connection.getresponse()

        assert (reply.status, b"too much to send" in reply.read()) == (413, True)
        connection.request("GET", "/health")
        assert connection.getresponse().status == 200
