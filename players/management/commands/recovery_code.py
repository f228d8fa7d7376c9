from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from players import accounts
from players.models import Player


class Command(BaseCommand):
    help = "Give a player who has lost their password a new recovery code."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        try:
            player = Player.objects.get_by_natural_key(username)
        except Player.DoesNotExist:
            raise CommandError(f"No account has the username “{username}”.") from None
        self.stdout.write(accounts.new_recovery_code(player))
        self.stderr.write(f"{player.username} sets a new password with this code at /recover.", str)
