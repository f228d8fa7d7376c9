import json
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from golfengine import GolfError, Position, Rules
from golfengine.game.numbers import parse_deal
from golfengine.game.position import DRAW
from golfengine.game.round import FINISH
from golfengine.solver.expected.lines import Analysis, analyse


class Command(BaseCommand):
    help = "Judge each move of a line without hindsight, and tell its luck from its mistakes."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("deal", metavar="DEAL", help="a deal number")
        parser.add_argument(
            "line",
            metavar="LINE",
            help="1 to 7 play a column and d turns the stock; a line that stops early picks up",
        )
        parser.add_argument(
            "--rules",
            type=str.lower,
            choices=[rules.value for rules in Rules],
            default=Rules.STRICT,
            help="default: strict",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: str, deal: str, line: str, rules: str, **options: Any) -> None:
        try:
            number = parse_deal(deal)
        except GolfError as error:
            raise CommandError(str(error)) from None
        start = position = Position.deal(number, rules)
        line = "".join(line.lower().replace(",", " ").split())
        for count, move in enumerate(line, start=1):
            try:
                position = position.after(move)
            except GolfError as error:
                raise CommandError(f"Move {count}: {error}") from None
        found = analyse(start, line)
        if options["json"]:
            self.stdout.write(json.dumps({"deal": str(number), "rules": rules, **asdict(found)}))
        else:
            self.stdout.write(
                f"Deal {number} ({rules}): score {found.score}, "
                f"strokes lost {found.lost:.1f}, luck {found.luck:+.1f} (negative is lucky)"
            )
            self.stdout.write("\n".join(_table(start, found)))


def _table(position: Position, found: Analysis) -> Iterator[str]:
    def named(move: str) -> str:
        words = {DRAW: "turn", FINISH: "pick up"}
        return words.get(move) or f"{move} {position.columns[int(move) - 1][-1]}"

    yield "move  played   best    loss   luck"
    for count, move in enumerate(filter(None, (*found.moves, found.pickup)), start=1):
        best, loss = (named(move.best), f"{move.loss:.2f}") if move.loss else ("", "")
        luck = f"{move.luck:+.2f}" if move.move == DRAW else ""
        note = "" if move.exact else "estimated"
        yield f"{count:4}  {named(move.move):7}  {best:5} {loss:>6} {luck:>6}  {note}".rstrip()
        if move.move != FINISH:
            position = position.after(move.move)
