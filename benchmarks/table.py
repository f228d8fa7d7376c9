"""The card table's budget: a first visit, Today to the first card, and a tap to its paint.

Run with `python -m benchmarks.table`. docs/table.md explains the method.
"""

import argparse
import json
import os
import platform
import re
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from benchmarks.link import slow_link
from tests.support.server import PlainServer
from tests.support.services import find_chromium
from tests.support.table_page import WIN, TablePage, centre, sign_in

BYTES_BUDGET = 100_000
PLAYABLE_BUDGET_S = 1.5
TODAY_BUDGET_S = 0.5
PAINT_BUDGET_MS = 30
VISITS = 3
PARTS = ["load", "today", "taps"]
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PAUSE_S = 0.24
PRESS_S = 0.06

# A task posted from a frame callback runs once that frame has been painted and committed.
STOPWATCH = """
window.paints = [];
addEventListener("pointerup", ({ timeStamp, target }) => {
    if (!target.closest(".spot-column")) return;
    performance.mark("tap");
    const played = () => document.querySelectorAll("[data-zone=waste]").length;
    const before = played();
    requestAnimationFrame(() => {
        const shown = played() > before;
        const stop = () => paints.push([performance.mark("painted").startTime - timeStamp, shown]);
        scheduler.postTask(stop, { priority: "user-blocking" });
    });
}, { capture: true });
"""

# The stock takes taps from the moment that it has a label.
PLAYABLE = """
window.playable = new Promise((done) => new MutationObserver((_, observer) => {
    if (!document.querySelector(".spot-stock[aria-label]")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() / 1000)));
}).observe(document, { subtree: true, attributeFilter: ["aria-label"] }));
"""

NOTE_THE_TAP = """
addEventListener("pointerup", (e) => (sessionStorage.tap = performance.timeOrigin + e.timeStamp));
"""
SINCE_THE_TAP = "playable.then((s) => s + (performance.timeOrigin - sessionStorage.tap) / 1000)"

BARE_PAGE = """
<meta name="viewport" content="width=device-width">
<p class="spot-column" style="height: 50vh" onpointerup="score.textContent++"><b id="score">0</b>
"""

DELAY = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) { setTimeout(() => send.call(this, text), %d); };
"""


def cold_visit(browser, address, path, locale, cookies):
    """Seconds until the table can be played, what the page asked for, and the bytes that came."""
    with browser.new_context(locale=locale, **PHONE) as context:
        context.add_cookies(cookies)
        context.add_init_script(PLAYABLE)
        page = context.new_page()
        urls, sizes = [], []
        network = context.new_cdp_session(page)
        network.on("Network.requestWillBeSent", lambda e: urls.append(e["request"]["url"]))
        network.on("Network.loadingFinished", lambda e: sizes.append(e["encodedDataLength"]))
        network.send("Network.enable")
        page.goto(address + path)
        seconds = page.evaluate("playable")
        page.wait_for_load_state("networkidle")
    return seconds, urls, sum(sizes)


def first_load(browser, server, path, locale, cookies=()):
    times = []
    for _ in range(VISITS):
        with slow_link(server.port) as address:
            seconds, urls, size = cold_visit(browser, address, path, locale, cookies)
        times.append(seconds)
    return {
        "median_s": round(statistics.median(times), 2),
        "slowest_s": round(max(times), 2),
        "requests": len(urls),
        "bytes": size,
        "languages": re.findall(r"/languages/([\w-]+)\.js", " ".join(urls)),
        "third_party": [url for url in urls if not url.startswith(address)],
    }


def from_today(browser, server, address):
    """Seconds from Play to the first card, for a group's member whose phone has played before."""
    regular = server.player(account=True)
    regular.post("/groups", name="Family")
    with browser.new_context(base_url=address, **PHONE) as context:
        context.add_init_script(PLAYABLE + NOTE_THE_TAP)
        page = sign_in(context.new_page(), regular)
        TablePage(page).open(f"/rounds/{regular.start(regular.course(rival=1))}")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        page.goto("/", wait_until="networkidle")
        with page.expect_navigation(wait_until="commit"):
            page.get_by_role("button", name="Play", exact=True).tap()
        return page.evaluate(SINCE_THE_TAP)


def first_card(browser, server):
    with slow_link(server.port) as address:
        times = [from_today(browser, server, address) for _ in range(VISITS)]
    return {"median_s": round(statistics.median(times), 2), "slowest_s": round(max(times), 2)}


@contextmanager
def phone_at_deal_five(browser, server, latency_ms=None):
    """In practice or, given a latency, in a ranked round."""
    with browser.new_context(base_url=server.url, service_workers="block", **PHONE) as context:
        context.add_init_script(STOPWATCH + (DELAY % latency_ms if latency_ms else ""))
        if latency_ms is None:
            table = TablePage.practice(context.new_page(), "?deal=5&rules=strict")
        else:
            table = TablePage.join(context.new_page(), server.player().course("5-13"))
        table.settle()
        yield table


def press(touch, x, y):
    """Playwright's own tap lifts at once, which would time the touch's start along with its end."""
    touch.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    time.sleep(PRESS_S)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def clear_by_touch(table):
    touch = table.page.context.new_cdp_session(table.page)
    places = {m: centre(table.stock if m == "d" else table.column(m)) for m in set(WIN)}
    for turned, run in enumerate(WIN.split("d")):
        if turned:
            table.page.touchscreen.tap(*places["d"])
            table.page.wait_for_selector(f"[aria-label='Stock, {16 - turned} left']")
        for move in run:
            time.sleep(PAUSE_S)
            press(touch, *places[move])
    table.result.wait_for()
    time.sleep(PAUSE_S)


def spread(times):
    return {
        "taps": len(times),
        "median_ms": round(statistics.median(times), 1),
        "p95_ms": round(statistics.quantiles(times, n=20, method="inclusive")[-1], 1),
        "max_ms": round(max(times), 1),
    }


def tap_to_paint(browser, server, slowdown, hands, latency_ms=None):
    paints = []
    for _ in range(hands):
        with phone_at_deal_five(browser, server, latency_ms) as table:
            throttle = table.page.context.new_cdp_session(table.page)
            throttle.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            clear_by_touch(table)
            paints += table.page.evaluate("paints")
    times, shown = zip(*paints, strict=True)
    return spread(times) | {"in_next_frame": sum(shown)}


def bare_tap_to_paint(browser, slowdown, hands):
    """What the browser and this machine take by themselves, to change one number on a page."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.set_content(f"{BARE_PAGE}<script>{STOPWATCH}</script>")
        device = context.new_cdp_session(page)
        device.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        for _ in range(hands * len(WIN.replace("d", ""))):
            press(device, 100, 100)
            time.sleep(PAUSE_S)
        return spread([taken for taken, _ in page.evaluate("paints")])


def work_per_tap(browser, server, hands):
    """The same span in main-thread CPU time, unthrottled, which a busy machine hardly moves."""
    times = []
    for _ in range(hands):
        with phone_at_deal_five(browser, server) as table:
            browser.start_tracing(page=table.page, categories=["blink.user_timing"])
            clear_by_touch(table)
            events = json.loads(browser.stop_tracing())["traceEvents"]
        taps, paints = (
            sorted(event["tts"] for event in events if event["name"] == mark)
            for mark in ("tap", "painted")
        )
        times += [(painted - tap) / 1000 for tap, painted in zip(taps, paints, strict=True)]
    return spread(times)


def first_loads(browser, server):
    with browser.new_context(base_url=server.url, service_workers="block") as context:
        page = TablePage.join(context.new_page(), server.player().course()).page
        round_path, cookies = page.url.removeprefix(server.url), context.cookies()
    return {
        "practice": first_load(browser, server, "/practice/", "en-GB"),
        "practice in German": first_load(browser, server, "/practice/", "de-DE"),
        "ranked in German": first_load(browser, server, round_path, "de-DE", cookies),
    }


def taps_to_paint(browser, server, slowdown, hands):
    return {
        "a bare page": bare_tap_to_paint(browser, slowdown, hands),
        "practice": tap_to_paint(browser, server, slowdown, hands),
        "ranked": tap_to_paint(browser, server, slowdown, hands, latency_ms=0),
        "ranked, 300 ms added": tap_to_paint(browser, server, slowdown, hands, latency_ms=300),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=float, default=4, help="CPU throttling (default 4)")
    parser.add_argument("--hands", type=int, default=2, help="hands of 35 plays in each setting")
    parser.add_argument("--part", choices=PARTS, help="only one of the three")
    options = parser.parse_args()
    if not (chromium := find_chromium()):
        sys.exit("Chromium is not installed (set CHROMIUM if it is not on the PATH).")
    with (
        tempfile.TemporaryDirectory() as data,
        PlainServer(data) as server,
        sync_playwright() as pw,
    ):
        browser = pw.chromium.launch(executable_path=chromium, args=QUIET)
        print(f"Chromium {browser.version}, {platform.machine()}, {os.cpu_count()} cores")
        parts = [options.part] if options.part else PARTS
        loads, today, taps = {}, {}, {}
        if "load" in parts:
            loads = first_loads(browser, server)
        if "today" in parts:
            today = {"a regular": first_card(browser, server)}
        if "taps" in parts:
            print(f"CPU time a tap: {json.dumps(work_per_tap(browser, server, options.hands))}")
            taps = taps_to_paint(browser, server, options.slowdown, options.hands)
    for title, results in [("First load", loads), ("From Today", today), ("Tap to paint", taps)]:
        for setting, figures in results.items():
            print(f"{title}, {setting}: {json.dumps(figures)}")
    print(f"Load average: {os.getloadavg()[0]:.1f}")
    light = all(x["bytes"] < BYTES_BUDGET and not x["third_party"] for x in loads.values())
    soon = all(x["slowest_s"] < PLAYABLE_BUDGET_S for x in loads.values())
    soon &= all(x["median_s"] < TODAY_BUDGET_S for x in today.values())
    quick = all(x["median_ms"] < PAINT_BUDGET_MS for x in taps.values())
    if not (light and soon and quick):
        sys.exit("Over budget.")
    print("Within budget.")


if __name__ == "__main__":
    main()
