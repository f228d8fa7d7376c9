from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from common.languages import catalogues, upkeep


class Command(BaseCommand):
    help = "List the phrases whose translations are missing, faulty or stale."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, help=".po files (default: all in use)")
        parser.add_argument(
            "--update",
            action="store_true",
            help="first add new phrases, untranslated, and drop unused ones; makes a missing file",
        )

    def handle(self, *args: Any, files: list[Path], update: bool, **options: Any) -> None:
        marked = upkeep.marked_phrases()
        found: dict[str, list[str]] = {}
        for file in files or settings.LANGUAGE_FILES.values():
            if file.suffix != ".po":
                raise CommandError(f"{file} is not a .po file. Italian, for one, is it.po.")
            is_new = update and not file.exists()
            catalogue = upkeep.blank(file.stem) if is_new else catalogues.read(file)
            if update:
                upkeep.update(catalogue, marked)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(str(catalogue), "utf-8", newline="\n")
            for problem in upkeep.problems(catalogue, marked):
                found.setdefault(problem, []).append(file.stem)
        for problem, languages in found.items():
            self.stdout.write(f"{','.join(languages)} {problem}")
        if found:
            raise CommandError(f"Phrases to see to: {len(found)}. See docs/languages.md.")
        self.stdout.write(f"All {len(marked)} phrases are translated.")
