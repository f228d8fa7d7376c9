"""The system's WebKitGTK, the engine of Safari, on a screen of its own. It has no headless mode."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import httpx

from tests.support.services import free_port, listening, wait_until
from tests.support.webdriver import Driven

# With no graphics card it would imitate one, and it would look for a desktop's services.
BARE = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
    "GDK_BACKEND": "x11",
    "GIO_USE_PROXY_RESOLVER": "dummy",
    "GSETTINGS_BACKEND": "memory",
    "NO_AT_BRIDGE": "1",
}


def find_webkit():
    return shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


@contextmanager
def running_webkit(profile):
    with ExitStack() as running:

        def start(*command, **options):
            process = running.enter_context(subprocess.Popen(command, **options))
            running.callback(process.terminate)
            return process

        screen = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
        variables = {f"XDG_{kind}_HOME": str(profile) for kind in ("CACHE", "CONFIG", "DATA")}
        variables["DISPLAY"] = f":{int(screen.stdout.readline())}"
        port = free_port()
        start(find_webkit(), f"--port={port}", env=os.environ | BARE | variables)
        wait_until(lambda: listening(port), "WebKit's driver", seconds=90)
        driver = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, trust_env=False)
        webkit = WebKit(running.enter_context(driver))
        running.callback(webkit.send, "DELETE", "")
        yield webkit


class WebKit(Driven):
    def __init__(self, driver):
        self.driver, self.session = driver, "/session"
        self.session += "/" + self.send("POST", "", capabilities={})["sessionId"]

    def send(self, method, path, **body):
        answer = self.driver.request(method, self.session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def open(self, url):
        self.send("POST", "/url", url=url)

    def evaluate(self, expression):
        script = f"return JSON.stringify({expression})"
        return json.loads(self.send("POST", "/execute/sync", script=script, args=[]))

    def forget_cookies(self):
        self.send("DELETE", "/cookie")

    def perform(self, device, actions):
        self.send("POST", "/actions", actions=[{"type": device, "id": device, "actions": actions}])
