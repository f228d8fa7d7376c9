"""The one e-mail that the site sends, where the host has configured mail."""

import logging
import re
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import send_mail
from django.urls import reverse
from django.utils.translation import gettext as _

from common.limits import rates
from common.text import for_other_programs, isolate, tidy
from players import links
from players.models import FailedMail, OneUseLink, Player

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
    body = _(
        "To choose a new password for %(username)s, open this link within an hour:\n\n"
        "%(url)s\n\nIf you did not ask for it, there is nothing to do.\n"
    ) % {"username": isolate(username), "url": url}
    try:
        send_mail(
            _("Reset your Par 45 password"), for_other_programs(body), _sender(), [player.email]
        )
    except UnicodeError:
        # Its own message would quote part of the password.
        _record_failure(player, "GOLF_EMAIL_URL or an address has a letter that SMTP cannot send")
    except (OSError, ValueError) as error:
        _record_failure(player, str(error) or repr(error))


def _record_failure(player: Player, why: str) -> None:
    logger.error("A password reset could not be mailed: %s", why)
    FailedMail.objects.create(player=player, error=tidy(why)[:200])


def _sender() -> str:
    """Mail servers refuse a sender at a bare IP address."""
    candidates = (
        f"golf@{urlsplit(settings.PUBLIC_URL).hostname}",
        settings.EMAIL_HOST_USER,
        f"golf@{settings.EMAIL_HOST}",
    )
    at_a_domain = (each for each in candidates if re.search(r"@.+\.[a-zA-Z][\w-]*$", each))
    return settings.DEFAULT_FROM_EMAIL or next(at_a_domain, "golf@localhost")
