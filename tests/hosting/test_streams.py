"""A download is made as it is sent, and only for as long as someone is there."""

import asyncio
import itertools

import pytest
from django.http import StreamingHttpResponse

from golfsite.hosting.pages import Pages


def download(pieces, hang_up_after=None):
    """What was sent, and whether the response was then closed."""

    async def chunks():
        for piece in pieces:
            yield piece
            await asyncio.sleep(0)

    pages, response, sent = Pages(), StreamingHttpResponse(chunks()), []
    pages.get_response = lambda request: response

    async def ask():
        received = asyncio.Queue()
        received.put_nowait({"type": "http.request"})

        async def send(message):
            sent.append(message.get("body", b""))
            if len(sent) == hang_up_after:
                received.put_nowait({"type": "http.disconnect"})

        await pages({"type": "http", "method": "GET", "path": "/"}, received.get, send)

    asyncio.run(asyncio.wait_for(ask(), 30))
    return b"".join(sent), response.closed


pytestmark = pytest.mark.django_db(transaction=True)


def test_a_stream_is_sent_whole_and_closed():
    assert download([b"a", b"b", b"c"]) == (b"abc", True)


def test_a_stream_stops_when_the_browser_hangs_up():
    sent, closed = download(itertools.repeat(b"a"), hang_up_after=5)
    assert closed
    assert 4 <= len(sent) < 20
