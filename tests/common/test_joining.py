"""Joined scripts and stylesheets. The browser tests run them."""

import re
from graphlib import CycleError

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders

from common.joining import files, sources


@pytest.fixture
def static(monkeypatch, tmp_path):
    def make(**texts):
        for name, text in texts.items():
            (tmp_path / name).write_text(text)

    monkeypatch.setattr(finders, "find", lambda name: tmp_path / name.split("/")[-1].split(".")[0])
    return make


def carried(text):
    return re.findall(r'^modules\["(.+?)"\] \?\?=', text, re.MULTILINE)


def test_each_module_comes_once_and_after_its_imports(static):
    static(
        a='import {\n  one,\n  two as other,\n} from "./b.js";\nimport "../y/c.js";\n',
        b='import "../y/c.js";\nexport const one = 1;\nexport async function two() {}\n',
        c="",
    )
    text = sources.modules(["x/a.js"])
    assert carried(text) == ["y/c.js", "x/b.js", "x/a.js"]
    assert 'const {\none,\ntwo: other,\n} = modules["x/b.js"];' in text
    assert "return { one, two };" in text
    assert carried(sources.modules(["x/a.js"], after=["x/b.js"])) == ["x/a.js"]


def test_modules_that_import_each_other_are_refused(static):
    static(a='import "./b.js";\n', b='import "./a.js";\n')
    with pytest.raises(CycleError):
        sources.modules(["x/a.js"])


def test_comments_go_and_strings_stay(static):
    static(a='// One\n\n  /** Two\n   * three */\n  go("ws://x", "/* y */  z");\n')
    assert sources.plain(["x/a.js"]) == 'go("ws://x", "/* y */  z");\n'


def test_a_stylesheet_still_finds_its_pictures(static):
    kept = """url("data:image/svg+xml,%3Csvg fill='url(%23a)'/%3E"), url(#a), url(/a.svg)"""
    static(a=f'a {{ mask: url("b.svg"), {kept}; }}')
    assert sources.plain(["x/a.css"]) == f'a {{ mask: url("../x/b.svg"), {kept}; }}'


def test_every_tag_in_a_template_has_its_file():
    for template in settings.TEMPLATE_DIR.rglob("*.html"):
        text = template.read_text("utf-8")
        # Beside a joined copy, a module that is loaded by itself would run a second time.
        assert '<script type="module"' not in text, template
        assert len(re.findall(r"\{%\s*(joined|module)\b", text)) == len(files.TAG.findall(text))
    assert all(finders.find(path) for path in files.recipes())
    assert finders.find("joined/other.js") is None
