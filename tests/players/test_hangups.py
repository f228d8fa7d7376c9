"""A second tap makes the browser hang up on the first, which must still be seen through."""

import asyncio
from urllib.parse import urlencode

import pytest

from players import accounts
from tests.support.builders import text
from tests.support.forms import Browser
from tests.support.server import PASSWORD


@pytest.mark.django_db(transaction=True)
def test_the_answer_to_a_form_whose_sender_hung_up_half_way_is_kept(monkeypatch):
    from golfsite.asgi import application

    browser, hash_password = Browser(), accounts.set_credentials
    form = browser.fill("/signup", name="Ann", username="ann", password=PASSWORD)
    headers = {
        "host": "testserver",
        "cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in browser.cookies.items()),
        "content-type": "application/x-www-form-urlencoded",
    }
    scope = {"type": "http", "method": "POST", "path": "/signup", "query_string": b""}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]

    async def first_tap():
        loop, received = asyncio.get_running_loop(), asyncio.Queue()

        async def hang_up():
            received.put_nowait({"type": "http.disconnect"})
            for _ in range(20):  # turns of the loop, for Django to act on it
                await asyncio.sleep(0)

        def hang_up_while_hashing(*arguments):
            asyncio.run_coroutine_threadsafe(hang_up(), loop).result()
            hash_password(*arguments)

        received.put_nowait({"type": "http.request", "body": urlencode(form).encode()})
        with monkeypatch.context() as patch:
            patch.setattr("live.topics.start", lambda: None)
            patch.setattr(accounts, "set_credentials", hang_up_while_hashing)
            await application(scope, received.get, asyncio.Queue().put)

    asyncio.run(first_tap())
    assert 'id="code"' in text(browser.post("/signup", form, follow=True))
    assert browser.player().username == "ann"
