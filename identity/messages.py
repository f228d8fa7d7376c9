"""Telling a player that a guest's rounds may be theirs."""

from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _

from common.text import isolate
from inbox import kinds
from inbox.kinds import Kind
from inbox.models import Message
from players import offers
from players.models import Player


def _words(guest: Player, message: Message) -> tuple[str, str]:
    text = _("A guest called %(name)s has rounds that may be yours.")
    return text % {"name": isolate(guest.name)}, message.page


OFFER = Kind[Player](
    "offer",
    lambda reader: reader.offered_guests.filter(username=None, is_active=True),
    _words,
    known_as=kinds.REQUEST,
    person=lambda guest, message: guest.pk,
)


@receiver(offers.made)
def _tell(player: Player, **signal: Any) -> None:
    page = reverse("bring-along")
    kinds.send(OFFER.letter([player.pk], guest, page=page) for guest in offers.waiting(player))
