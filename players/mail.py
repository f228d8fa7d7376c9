"""The one e-mail that the site sends, where the host has configured mail."""

import logging
from collections.abc import Callable

from django.core.mail import send_mail
from django.urls import reverse

from common.limits import rates
from players import links
from players.models import OneUseLink, Player

logger = logging.getLogger(__name__)


def send_reset_link(username: str, address: str, absolute: Callable[[str], str]) -> None:
    """Says nothing of whether the account exists or has an address."""
    username = Player.normalize_username(username)
    rates.GUESSES_FROM_ADDRESS.spend(address)
    rates.RESET_MAILS.spend(username)
    player = Player.objects.filter(username=username).exclude(email="").first()
    if player is None:
        return
    url = absolute(reverse("reset", args=[links.issue(player, OneUseLink.Purpose.RESET)]))
    body = (
        f"To choose a new password for {player.username}, open this link within an hour:\n\n"
        f"{url}\n\nIf you did not ask for it, there is nothing to do.\n"
    )
    try:
        send_mail("Reset your Par 45 password", body, None, [player.email])
    except OSError as error:
        logger.error("A password reset could not be mailed: %s", error)
