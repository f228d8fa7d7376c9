"""One person's way from a link to their first move, as a browser with its files cached takes it."""

import re
import time

from tests.support.server import Table, Visitor, receive


class Phone:
    """Its sockets stay open until `sockets`, an ExitStack, closes."""

    def __init__(self, server, sockets):
        self.server, self.sockets = server, sockets
        self.browser = Visitor(server, first_page=None)
        self.browser.timeout, self.browser.follow_redirects = 120, True

    def tee_off(self, door, fields, event):
        """By the event's own page, as every release can, wherever in the event the door leads."""
        onward = self._press(self.browser.get(door), fields, follow_redirects=False).next_request
        self.let_in_at = time.monotonic()
        if not onward.url.path.startswith(f"/events/{event}/"):
            self.browser.send(onward).raise_for_status()
        self._play(self._press(self.browser.get(f"/events/{event}/"), {}), event)

    def join_and_play(self, door, fields, event):
        page = self.browser.get(door)
        button = {"play": re.search(r'name="play" value="(\d+)"', page.text)[1]}
        table_page = self._press(page, fields | button)
        self.let_in_at = time.monotonic()
        self._play(table_page, event)

    def _play(self, table_page, event):
        assert table_page.raise_for_status().url.path.startswith("/rounds/"), table_page.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.browser.cookies.items())
        headers = {"Cookie": cookies, "Origin": self.server.url}
        hand = self.server.socket(f"/ws/v1{table_page.url.path}", **headers)
        table = self.sockets.enter_context(Table(hand))
        feed = self.sockets.enter_context(self.server.socket(f"/ws/v1/events/{event}", **headers))
        assert table.play("d").get("seq") == 1
        receive(feed)

    def _press(self, page, fields, **options):
        token = re.search(
            r'name="csrfmiddlewaretoken" value="(\w+)"', page.raise_for_status().text
        )[1]
        form = fields | {"csrfmiddlewaretoken": token}
        return self.browser.post(page.url, data=form, **options)
