"""A line between a page and its round's socket, which a test can hold up and cut."""

import json
import re
from datetime import UTC, datetime, timedelta

from live.sockets import HEARTBEAT
from tests.support.services import wait_until


class Line:
    """Stands between a page and its round's socket. `up` and `down` say what gets through."""

    def __init__(self, page):
        self.page = page
        self.up = self.down = True
        # Otherwise the page would give up on a line that a slow machine holds for 8 seconds.
        self.heartbeats = True
        self.connections = 0
        self.sent, self.heard, self.held = [], [], []
        # Stands in for the server: takes a message and returns an answer, or None to pass it on.
        self.intercept = lambda message: None
        self.edit = lambda answer: answer
        page.route_web_socket("**/ws/v1/rounds/*", self._connect)

    def _connect(self, browser):
        server = browser.connect_to_server()
        self.ends = browser, server
        self.connections += 1

        def beat():
            if self.heartbeats:
                browser.send(HEARTBEAT)

        def upward(text):
            if text == HEARTBEAT:
                return beat()
            if not (self.up and self.down):
                beat()
            self.sent.append(json.loads(text))
            if answer := self.intercept(self.sent[-1]):
                browser.send(json.dumps(answer))
            elif self.up:
                server.send(text)

        def downward(text):
            self.heard.append(json.loads(text))
            self.held.append(json.dumps(self.edit(self.heard[-1])))
            if self.down:
                self.release()
            else:
                beat()

        browser.on_message(upward)
        server.on_message(downward)

    def release(self):
        self.down = True
        while self.held:
            self.ends[0].send(self.held.pop(0))

    def cut(self, code=4000):
        self.up, self.down, self.held = True, True, []
        self.ends[0].close(code=code)

    def wait(self, condition):
        # Playwright runs the handlers above only while it is being called.
        wait_until(lambda: self.page.evaluate("1") and condition(), "the line")

    def wait_for_seq(self, seq):
        self.wait(lambda: self.heard[-1].get("seq") == seq)


def stop_time(page):
    # As the clock jumps, the page gives up on its other sockets before Playwright has connected
    # them, and Playwright throws when the server then speaks. So they reach no server from now on.
    page.route_web_socket(re.compile(r"/ws/(?!v1/rounds/[^/]*$)"), lambda socket: None)
    # The heartbeat's timer is a real one, which the stopped clock could no longer clear.
    page.evaluate("for (let id = setTimeout(() => {}); id > 0; id--) clearTimeout(id)")
    page.clock.install()
    page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))
