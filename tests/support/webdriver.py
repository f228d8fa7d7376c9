"""Mouse and keys for a browser that speaks either kind of WebDriver."""

from contextlib import suppress

from tests.support.services import wait_until

KEYS = {"Enter": "\ue007", "Control": "\ue009", "Space": " "}


class Driven:
    """One tab. A subclass has `open`, `evaluate`, `perform` and `forget_cookies`."""

    def wait_for(self, selector):
        there = f"document.readyState === 'complete' && !!document.querySelector({selector!r})"

        def arrived():
            # A driver refuses a script whose page is left while it runs.
            with suppress(AssertionError):
                return self.evaluate(there)

        wait_until(arrived, selector)

    def centre(self, selector):
        box = self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect()")
        return {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}

    def click(self, selector, release_on=None):
        """With `release_on`, a drag."""
        self.wait_for(selector)
        self.evaluate(f"!document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")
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
