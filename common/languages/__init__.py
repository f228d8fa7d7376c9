"""A language is one .po file. docs/languages.md says how to correct one or add one."""

from pathlib import Path

ENGLISH = "en-gb"
TRANSLATIONS = Path(__file__).parent / "translations"


def find(*folders: Path) -> dict[str, Path]:
    """Each language's file, by its code: pt_BR.po is pt-br. The last folder wins."""
    files = (file for folder in folders for file in sorted(folder.glob("[a-zA-Z]*.po")))
    return {file.stem.lower().replace("_", "-"): file for file in files}
