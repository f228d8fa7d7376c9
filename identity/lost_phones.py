"""Links that give a place to the device that uses them: a lost phone's, or a member's slip."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.members import slips
from common.codes import digest, new_secret
from common.errors import NotFound
from common.limits import rates
from common.prepared import Prepared, query_time
from identity import places
from identity.models import LostPhoneLink
from identity.places import ClubPlace, Place
from players.models import Player

LIFETIME = timedelta(days=7)


@dataclass(frozen=True)
class Link:
    place: Place
    voucher: Player | None = None
    used: bool = False


def issue(
    place: Place, voucher: Player, secret: str | None = None, *, shut_out: bool = False
) -> str:
    """It replaces any earlier one. The old device works until it is used, unless `shut_out`."""
    secret = secret or new_secret()
    with places.changing(place):
        record = places.require_voucher(place, voucher)
        rates.NEW_SECRETS.spend(voucher.pk)
        if isinstance(place, ClubPlace):
            slips.ISSUED.record(record, member=place.row)
        if shut_out:
            places.move(place, None, voucher, to_hold=True)
        LostPhoneLink.objects.filter(**places.columns(place)).delete()
        LostPhoneLink.objects.create(
            digest=digest(secret),
            voucher=voucher,
            expires=timezone.now() + LIFETIME,
            **places.columns(place),
        )
    return secret


def find(secret: str) -> Link:
    row = _live.first(digest(secret))
    if row and (place := places.place_of(row)) and place.is_held:
        return Link(place, row.voucher)
    if member := slips.holder_of(secret):
        return Link(ClubPlace(member), used=member.has_device)
    raise _gone()


@Prepared
def _live(hashed: str) -> QuerySet[LostPhoneLink]:
    live = LostPhoneLink.objects.filter(Q(expires=None) | Q(expires__gt=query_time()))
    return live.filter(digest=hashed)


def use(secret: str, player: Player | None) -> Player:
    """The place goes to `player`, or else to a new guest. Nothing else of its holder's does."""
    with places.changing(find(secret).place, player):
        link = find(secret)
        if link.used:
            raise _gone()
        return places.move(link.place, player, link.voucher)


def _gone() -> NotFound:
    return NotFound(_("This link has been used or replaced. Ask whoever sent it for a new one."))
