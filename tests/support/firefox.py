"""The system's Firefox, driven over WebDriver BiDi. Playwright needs a build of its own."""

import itertools
import json
import re
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.services import free_port, listening, wait_until
from tests.support.webdriver import Driven

# With no names to look up, it reaches nothing but the address that it is given.
PREFERENCES = 'user_pref("network.dns.disabled", true);\n'


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def running_firefox(profile):
    port = free_port()
    (profile / "user.js").write_text(PREFERENCES)
    command = [find_firefox(), "--headless", "--no-remote", "--profile", profile]
    command += ["--remote-debugging-port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: listening(port), "Firefox", seconds=90)
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=60) as socket:
                yield (firefox := Firefox(socket))
            # It reports a socket or a request to a stopped server as a script's error.
            faults = [
                each for each in firefox.faults if not re.search("ws://|^Failed to load", each)
            ]
            assert not faults, faults
        finally:
            process.terminate()


class Firefox(Driven):
    """`faults` are the uncaught exceptions of its pages."""

    def __init__(self, socket):
        self.socket, self.numbers, self.faults = socket, itertools.count(1), []
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        self.send("session.subscribe", events=["log.entryAdded"], contexts=[self.tab])

    def send(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=90))).get("id") != number:
            if message["params"]["type"] == "javascript" and message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify({expression})", "awaitPromise": False}
        answer = self.send("script.evaluate", target={"context": self.tab}, **script)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def forget_cookies(self):
        self.send("storage.deleteCookies")

    def perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[source])
