"""One person's way from a link to their first move, as a browser with its files cached takes it."""

import re

from tests.support.server import Table, Visitor, receive


class Phone:
    """Its sockets stay open until `sockets`, an ExitStack, closes."""

    def __init__(self, server, sockets):
        self.server, self.sockets = server, sockets
        self.browser = Visitor(server, first_page=None)
        self.browser.timeout, self.browser.follow_redirects = 120, True

    def tee_off(self, door, fields, event):
        page = self._press_the_button(self.browser.get(door), fields)
        if page.url.path != f"/events/{event}/":
            page = self.browser.get(f"/events/{event}/")
        table_page = self._press_the_button(page, {})
        assert table_page.url.path.startswith("/rounds/"), table_page.url
        cookies = "; ".join(f"{name}={value}" for name, value in self.browser.cookies.items())
        headers = {"Cookie": cookies, "Origin": self.server.url}
        hand = self.server.socket(f"/ws/v1{table_page.url.path}", **headers)
        table = self.sockets.enter_context(Table(hand))
        feed = self.sockets.enter_context(self.server.socket(f"/ws/v1/events/{event}", **headers))
        assert table.play("d").get("seq") == 1
        receive(feed)

    def _press_the_button(self, page, fields):
        token = re.search(
            r'name="csrfmiddlewaretoken" value="(\w+)"', page.raise_for_status().text
        )[1]
        form = fields | {"csrfmiddlewaretoken": token}
        return self.browser.post(page.url, data=form).raise_for_status()
