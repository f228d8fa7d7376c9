"""What axe-core objects to on a page as it stands, in both themes."""

from pathlib import Path
from weakref import WeakSet

import pytest

from tests.support.server import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
_RUN = Path(__file__).with_suffix(".js").read_text("utf-8")
_prepared = WeakSet()


def violations(page, within=None):
    """Each is a rule and the elements that break it. `within` is a selector."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed (run `npm ci`)")
    if page not in _prepared:
        # Sent once, and then compiled once for all the addresses that this page goes to.
        script = f"window.loadAxe = function () {{{AXE.read_text('utf-8')}\n}}; null"
        page.add_init_script(script)
        page.evaluate(script)
        _prepared.add(page)
    return [tuple(found) for found in page.evaluate(_RUN, within)]
