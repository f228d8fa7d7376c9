"""One .po file is a language: how it is checked, kept in step, and read when it is faulty."""

import gettext
import json
import re

import polib
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from common import languages
from common.languages import catalogues, extraction, upkeep
from tests.support.server import ROOT

SOURCES = {
    "views.py": """
from django.utils.translation import gettext as _, pgettext_lazy
_("Hello, " "%(name)s.")
pgettext_lazy("verb", "Deal")
_(variable)
""",
    "page.html": """
{% translate "Deal" %} {% include "tool.html" with label=_("Undo") %}
{% blocktranslate trimmed %}<b>100%</b>
  sure{% endblocktranslate %}
""",
    "table.js": """
ngettext(
  "%(count)s card",
  "%(count)s " + 'cards', n);
""",
}
ITALIAN = {
    "Hello, %(name)s.": "Ciao, %(name)s.",
    "verb\x04Deal": "Distribuisci",
    "Deal": "Mano",
    "Undo": "Annulla",
    "<b>100%%</b> sure": "sicuro al <b>100%%</b>",
    "%(count)s card": ["una carta", "%(count)s carte"],
}


@pytest.fixture
def source(tmp_path, monkeypatch):
    """Stands in for the project's own source, whose translations `make lint` checks."""
    (folder := tmp_path / "source").mkdir()
    for name, content in SOURCES.items():
        (folder / name).write_text(content)
    monkeypatch.setattr(upkeep, "marked_phrases", lambda: extraction.phrases(tmp_path, [folder]))
    return folder


@pytest.fixture
def italian(source, tmp_path):
    with pytest.raises(CommandError, match="Phrases to see to: 6"):
        call_command("translations", "--update", file := tmp_path / "it.po")
    return translated(file, ITALIAN)


def translated(file, phrases):
    catalogue = polib.pofile(str(file))
    for entry in catalogue:
        words = phrases.get(entry.msgid_with_context)
        if isinstance(words, list):
            entry.msgstr_plural = dict(enumerate(words))
        elif words is not None:
            entry.msgstr = words
    catalogue.save()
    return file


def complaints(file, capsys, *options):
    capsys.readouterr()
    with pytest.raises(CommandError):
        call_command("translations", *options, file)
    return capsys.readouterr().out


def test_every_kind_of_marked_phrase_is_found_and_a_whole_file_passes(italian, capsys):
    assert {entry.msgid_with_context for entry in polib.pofile(str(italian))} == set(ITALIAN)
    call_command("translations", italian)
    assert "All 6 phrases are translated." in capsys.readouterr().out


def test_reworded_english_is_missing_and_stale_until_it_is_translated(italian, source, capsys):
    (source / "page.html").write_text(SOURCES["page.html"].replace("Undo", "Take back"))
    missing = "it missing: 'Take back' in source/page.html\n"
    assert complaints(italian, capsys) == f"{missing}it stale: 'Undo' is no longer used\n"
    assert complaints(italian, capsys, "--update") == missing
    call_command("translations", translated(italian, {"Take back": "Ritira"}))


def test_a_phrase_that_a_script_starts_to_use_must_reach_the_browser(italian, source, capsys):
    (source / "tools.js").write_text('gettext("Undo")')
    assert "stale: 'Undo' has moved" in complaints(italian, capsys)
    call_command("translations", "--update", italian)


def test_a_plural_gets_as_many_forms_as_the_header_says(italian, capsys):
    italian.write_text(italian.read_text().replace("nplurals=2", "nplurals=3"))
    assert "missing: '%(count)s card'" in complaints(italian, capsys, "--update")
    entry = polib.pofile(str(italian)).find("%(count)s card")
    assert catalogues.forms(entry) == ["una carta", "%(count)s carte", ""]


def test_a_translation_that_is_marked_as_doubtful_is_missing(italian, capsys):
    italian.write_text(italian.read_text().replace('msgid "Undo"', '#, fuzzy\nmsgid "Undo"'))
    assert "missing: 'Undo'" in complaints(italian, capsys)


@pytest.mark.parametrize(
    ("english", "words", "why"),
    [
        ("Hello, %(name)s.", "Ciao, %(nome)s.", "the English has no %(nome)s"),
        ("Hello, %(name)s.", "Ciao.", "it leaves out %(name)s"),
        ("Hello, %(name)s.", "Ciao, %(name).", "must be written %%"),
        ("Hello, %(name)s.", "Ciao, %(name)s: 5%.", "must be written %%"),
        ("<b>100%%</b> sure", "sicuro al <b>100%%", "tags differ"),
        ("Undo", '"Annulla"', 'a plain "'),
        ("%(count)s card", ["%(count)s carte"], "2 plural forms"),
        ("%(count)s card", ["%(count)s carta", "carte"], "it leaves out %(count)s"),
    ],
)
def test_a_translation_that_would_break_a_page_fails(italian, capsys, english, words, why):
    assert why in complaints(translated(italian, {english: words}), capsys)


def test_a_faulty_phrase_stays_english_and_a_browser_gets_only_the_scripts_phrases(
    italian, settings, tmp_path, caplog
):
    translated(italian, {"Hello, %(name)s.": "Ciao, %(nome)s."})
    italian.write_bytes(b"\xef\xbb\xbf" + italian.read_bytes().replace(b"\n", b"\r\n"))
    settings.LANGUAGE_FILES = languages.find(tmp_path)
    settings.COMPILED_LANGUAGES = compiled = tmp_path / "locale"
    catalogues.compile_all()

    spoken = gettext.translation("django", compiled, ["it"])
    assert (spoken.gettext("Deal"), spoken.pgettext("verb", "Deal")) == ("Mano", "Distribuisci")
    assert spoken.gettext("Hello, %(name)s.") == "Hello, %(name)s."
    assert "stays in English" in caplog.text
    script = (compiled / "static/languages/it.js").read_text()
    phrases = json.loads(script.partition("phrases: ")[2].removesuffix(" };\n"))
    assert phrases == {"%(count)s card": ITALIAN["%(count)s card"]}


@pytest.mark.parametrize(
    ("old", "new"), [("(n != 1)", "alert(n)"), ("Plural-Forms", "Plurals"), ("msgstr", "msgs")]
)
def test_a_file_that_cannot_be_read_is_named(italian, old, new):
    italian.write_text(italian.read_text().replace(old, new))
    with pytest.raises(ImproperlyConfigured, match=r"it\.po"):
        catalogues.read(italian)


def test_a_hosts_own_file_replaces_the_shipped_one(tmp_path):
    for name in ("de.po", "pt_BR.po", ".#fr.po"):
        (tmp_path / name).touch()
    found = languages.find(languages.TRANSLATIONS, tmp_path)
    assert {code for code, file in found.items() if file.parent == tmp_path} == {"de", "pt-br"}
    assert found["fr"].parent == languages.TRANSLATIONS


def test_a_phrase_cannot_be_used_both_with_a_count_and_without(source):
    (source / "other.py").write_text('gettext("%(count)s card")')
    with pytest.raises(ValueError, match="with a count and without"):
        upkeep.marked_phrases()


def test_a_countdown_is_never_put_in_a_phrase_for_a_date():
    """French says "le 4 mai" but "dans 4 jours", so a translator must be able to tell."""
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "templates").rglob("*.html"))
    assert set(re.findall(r"(\w+)=[\w.]+\|countdown", pages)) == {"in_a_while"}
