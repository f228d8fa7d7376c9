import re

from django.conf import settings

from common.templatetags.modules import module


def preloaded(html):
    return re.findall(f'rel="modulepreload" href="{settings.STATIC_URL}(.*?)"', html)


def test_imports_are_announced_once_at_any_depth_but_not_those_made_on_demand():
    names = preloaded(module("play/practice.js"))
    # Over several lines, two folders away, and three imports deep.
    assert {"play/practice/statistics.js", "common/dom.js", "play/engine/twister.js"} <= {*names}
    assert "play/table/sound.js" not in names
    assert len(names) == len(set(names))
    assert "common/forms.js" in preloaded(module("common/site.js"))


def test_a_later_module_adds_only_its_own():
    names = preloaded(module("rooms/table.js", after="play/online.js"))
    assert "rooms/people.js" in names
    assert [name for name in names if name.startswith("play/")] == []
