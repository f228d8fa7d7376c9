"""Whether a page can be read: no text under 14 px, and none outside its box or the screen."""

from pathlib import Path

INSPECT = Path(__file__).with_suffix(".js").read_text("utf-8")

# The first two are a 1280 by 720 window at 200% and 400% zoom.
VIEWS = {
    "640 by 360": ({"width": 640, "height": 360}, False),
    "320 wide": ({"width": 320, "height": 640}, False),
    "large print": ({"width": 360, "height": 640}, True),
}


def faults(page, views=VIEWS):
    """The page is resized and not reloaded, which takes a fraction of the time."""
    before, found = page.viewport_size, []
    for name, (size, large) in views.items():
        page.set_viewport_size(size)
        found += [f"{name}: {fault}" for fault in page.evaluate(INSPECT, [size["width"], large])]
    page.set_viewport_size(before)
    return found
