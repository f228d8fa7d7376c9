from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from golfengine import BadInput, Position, format_board
from golfengine.game.numbers import parse_deal


class Command(BaseCommand):
    help = "Print a deal's cards in the board format that black-hole-solver and `solve` read."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", help="a deal number, as in PySolFC")

    def handle(self, *args: str, number: str, **options: Any) -> None:
        try:
            deal = parse_deal(number)
        except BadInput as error:
            raise CommandError(str(error)) from None
        self.stdout.write(format_board(Position.deal(deal)))
