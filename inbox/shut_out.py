"""The message for a player whose place in a club or a group is now another device's."""

from typing import Any, Literal

from django.urls import reverse
from django.utils.translation import gettext as _

from common.text import isolate
from inbox.kinds import Kind
from inbox.models import Message
from players import logins

BANNER = "inbox/_shut_out.html"
Why = Literal["lost", "merged"]


def tell(kind: Kind[Any], player_id: int | None, place: Any, why: Why) -> None:
    """It also closes their open pages there, and lets them ask to come back."""
    if player_id:
        kind.sent(place).filter(player=player_id).delete()
        kind.send([player_id], place, parameters={"why": why})
        logins.changed(player_id)


def words(message: Message, where: str) -> tuple[str, str]:
    if message.parameters["why"] == "lost":
        text = _(
            "Your place in %(where)s has moved to a new device, because this one was reported lost."
        )
    else:
        text = _("%(where)s had you twice, so your place there has moved to your other device.")
    return text % {"where": isolate(where)}, reverse("is-that-you", query={"told": message.pk})
