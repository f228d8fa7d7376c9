import json
from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from golfengine import Rules
from golfengine.solver.puzzles import find_puzzle


class Command(BaseCommand):
    help = "Find positions in which one move is at least a stroke better than every other."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("count", metavar="COUNT", type=int, help="how many to find")
        parser.add_argument("--seed", metavar="S", help="the same seed gives the same puzzles")
        parser.add_argument(
            "--rules",
            type=str.lower,
            choices=[rules.value for rules in Rules],
            default=Rules.QUEENS,
            help="default: queens",
        )
        parser.add_argument("--json", action="store_true", help="print a JSON object a line")

    def handle(self, *args: str, count: int, seed: str | None, rules: str, **options: Any) -> None:
        if count < 1:
            raise CommandError(f"COUNT must be at least 1, not {count}.")
        chance = Random(seed)
        for _ in range(count):
            found = find_puzzle(chance, Rules(rules))
            if options["json"]:
                fields = {name: getattr(found, name) for name in ("line", "answer", "losses")}
                self.stdout.write(json.dumps({"deal": str(found.deal), "rules": rules, **fields}))
            else:
                losses = ", ".join(f"{move} {loss:.2f}" for move, loss in found.losses.items())
                self.stdout.write(
                    f"Deal {found.deal} ({rules}) after {found.line}: "
                    f"answer {found.answer}; losses {losses}"
                )
            self.stdout.flush()
