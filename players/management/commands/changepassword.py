from typing import Any

from django.contrib.auth.management.commands import changepassword

from players import accounts
from players.models import Player


class Command(changepassword.Command):
    """Django's, which would leave every device signed in."""

    def handle(self, *args: Any, **options: Any) -> Any:
        said = super().handle(*args, **options)
        for player in Player.objects.filter(
            username=Player.normalize_username(options["username"])
        ):
            accounts.save_password(player)
        return said
