"""The system's Firefox, driven over WebDriver BiDi. Playwright needs a build of its own."""

import itertools
import json
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.services import free_port, listening, wait_until

KEYS = {"Enter": "\ue007", "Control": "\ue009", "Space": " "}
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
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    """One tab. `faults` are the uncaught exceptions of its pages."""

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

    def wait_for(self, selector):
        wait_until(lambda: self.evaluate(f"!!document.querySelector({selector!r})"), selector)

    def centre(self, selector):
        box = self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect()")
        return {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}

    def click(self, selector, release_on=None):
        """With `release_on`, a drag."""
        start, end = (
            {"type": "pointerMove", **self.centre(each)}
            for each in (selector, release_on or selector)
        )
        down, up = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))
        self.perform("pointer", [start, down, end, up])

    def press(self, *chords):
        """Each like "7", "Space" or "Control+z"."""
        for chord in chords:
            keys = [KEYS.get(name, name) for name in chord.split("+")]
            down = [{"type": "keyDown", "value": key} for key in keys]
            self.perform("key", down + [{"type": "keyUp", "value": key} for key in keys[::-1]])

    def perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.tab, actions=[source])
