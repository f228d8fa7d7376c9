"""From each .po file, what Django reads and the script that a browser reads."""

import gettext
import json
import logging
import re
import shutil
from pathlib import Path

import polib
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import get_language, to_locale
from filelock import FileLock

logger = logging.getLogger(__name__)

_PLURAL_FORMS = re.compile(r"nplurals\s*=\s*(\d+)\s*;\s*plural\s*=\s*([^;]+)")
_PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%%")
_TAG = re.compile(r"<[^<>]*>")


def script_names() -> dict[str, str]:
    """Where each language's phrases are among the static files. English needs none."""
    return {language: f"languages/{language}.js" for language in settings.LANGUAGE_FILES}


def script_name() -> str | None:
    return script_names().get(get_language() or "")


def compile_all() -> None:
    """Does nothing unless the release has changed, as it does with any .po file."""
    root = settings.COMPILED_LANGUAGES
    done = root / f"{settings.RELEASE}.done"
    with FileLock(root.with_suffix(".lock")):
        if not done.exists():
            shutil.rmtree(root, ignore_errors=True)
            (root / "static" / "languages").mkdir(parents=True)
            for language, file in settings.LANGUAGE_FILES.items():
                _compile(language, file, root)
            done.touch()


def read(file: Path) -> polib.POFile:
    try:
        # As text, since polib trips over the byte order mark that some editors add.
        catalogue = polib.pofile(file.read_text("utf-8-sig"), encoding="utf-8", wrapwidth=0)
        plural_rule(catalogue)
    except (OSError, ValueError) as error:
        raise ImproperlyConfigured(f"Cannot read the translations in {file}: {error}") from None
    catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    return catalogue


def plural_rule(catalogue: polib.POFile) -> tuple[int, str]:
    """How many forms there are, and the expression in `n` that picks one."""
    found = _PLURAL_FORMS.search(catalogue.metadata.get("Plural-Forms", ""))
    if not found:
        raise ValueError("its header needs a line such as Plural-Forms: nplurals=2; plural=n != 1;")
    gettext.c2py(found[2])  # refuses all but arithmetic, so it is safe in a script
    return int(found[1]), found[2]


def forms(entry: polib.POEntry) -> list[str]:
    if entry.msgid_plural:
        return [text for _index, text in sorted(entry.msgstr_plural.items())]
    return [entry.msgstr]


def fault(entry: polib.POEntry, plural_forms: int) -> str | None:
    """Why a translation would break the page that it is shown on."""
    english = entry.msgid_plural or entry.msgid
    if entry.msgid_plural and len(forms(entry)) != plural_forms:
        return f"it needs {plural_forms} plural forms"
    allowed = set(_PLACEHOLDER.findall(entry.msgid + english)) - {"%%"}
    for text in forms(entry):
        used = set(_PLACEHOLDER.findall(text)) - {"%%"}
        if unknown := used - allowed:
            return f"the English has no {min(unknown)}"
        if "%" in _PLACEHOLDER.sub("", text) and "%" not in _PLACEHOLDER.sub("", english):
            return "a per cent sign must be written %%"
        if sorted(_TAG.findall(text)) != sorted(_TAG.findall(english)):
            return "its tags differ from the English"
        # Templates trust a phrase as they trust themselves, and many stand in an attribute.
        if marks := set(_TAG.sub("", text)) & set('"<>') - set(_TAG.sub("", english)):
            return f"a plain {min(marks)} could end its place in the page; use “ ” or « »"
    # An earlier form may say "a card" for "1 card".
    if lost := allowed - set(_PLACEHOLDER.findall(forms(entry)[-1])):
        return f"it leaves out {min(lost)}"
    return None


def in_scripts(entry: polib.POEntry) -> bool:
    return any(place.endswith(".js") for place, _line in entry.occurrences)


def _compile(language: str, file: Path, root: Path) -> None:
    catalogue = read(file)
    count, rule = plural_rule(catalogue)
    sound = []
    for entry in catalogue.translated_entries():
        if why := fault(entry, count):
            logger.warning("%s: %r stays in English, since %s", file.name, entry.msgid, why)
        else:
            sound.append(entry)
    catalogue[:] = sound
    folder = root / to_locale(language) / "LC_MESSAGES"
    folder.mkdir(parents=True)
    catalogue.save_as_mofile(str(folder / "django.mo"))
    phrases = {entry.msgid_with_context: forms(entry) for entry in sound if in_scripts(entry)}
    as_json = json.dumps(phrases, ensure_ascii=False, separators=(",", ":"))
    script = f"globalThis.catalogue = {{ plural: (n) => Number({rule}), phrases: {as_json} }};\n"
    (root / "static" / "languages" / f"{language}.js").write_text(script, "utf-8")
