"""Whether a page can be read: no text under 14 px, and none squeezed or out of its box."""

from functools import lru_cache
from pathlib import Path

INSPECT = Path(__file__).with_suffix(".js").read_text("utf-8")

# A window's size, and whether the print is large. Zoom is a smaller window: this one was 1280 wide.
VIEWS = {
    "large print": ({"width": 360, "height": 640}, True),
    "200% zoom": ({"width": 640, "height": 360}, False),
    "a tablet in large print": ({"width": 820, "height": 1180}, True),
}


# Where a phone on its side has its camera, and keeps as much clear on the other.
NOTCH = 44


def faults(page, views=VIEWS):
    """The page is resized and not reloaded, which takes a fraction of the time."""
    page.wait_for_load_state()
    before, found = page.viewport_size, []
    # Painting it at each size would cost more than laying it out.
    page.evaluate("document.documentElement.style.opacity = 0")
    for name, (size, large) in {"as it is": (before, False), **views}.items():
        if size != page.viewport_size:
            page.set_viewport_size(size)
        found += [f"{name}: {fault}" for fault in page.evaluate(INSPECT, [size["width"], large])]
        if size["width"] == 640:
            found += _under_a_notch(page, size["width"])
    page.set_viewport_size(before)
    page.evaluate("document.documentElement.style.opacity = null")
    return found


def _under_a_notch(page, width):
    browser = _session(page)
    browser.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": NOTCH, "right": NOTCH}})
    found = page.evaluate(INSPECT, [width, False, NOTCH])
    browser.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
    return found


@lru_cache(maxsize=1)
def _session(page):
    return page.context.new_cdp_session(page)
