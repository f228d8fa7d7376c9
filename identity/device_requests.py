"""“I am Gran”: asking her other devices, or whoever can vouch for her, and their answer."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.models import Member
from common.errors import Conflict, NotFound
from common.limits.rates import Limit
from common.text import isolate
from friends.groups.models import GroupMember
from identity import places
from identity.models import DeviceRequest, DeviceRequests
from identity.places import Place
from inbox.kinds import REQUEST, Kind
from inbox.models import Message
from players import accounts, devices, offers
from players.models import Device, Player

_TOO_MANY = gettext_lazy("This player has been asked too often today: the limit is %(most)s.")
FROM_ONE_ADDRESS = Limit("requests_from_address", 3, _TOO_MANY, timedelta(days=1))
FROM_ANYWHERE = Limit("requests_for_player", 10, _TOO_MANY, timedelta(days=1))
FOR_ANYONE = Limit(
    "requests_for_anyone",
    100,
    gettext_lazy("Too many requests from this address in an hour: the limit is %(most)s."),
)
_CHOICES = 4
_BANNER = "identity/_pick_the_number.html"


@dataclass(frozen=True)
class Someone:
    """Whom a name stands for, at the page `then`."""

    player: Player
    name: str
    then: str
    place: Place | None = None


def ask(device: Device, someone: Someone, before: Device | None, address: str) -> DeviceRequest:
    """Call in a transaction. `device` has no player yet. Asking again changes nothing."""
    player = someone.player
    accounts.lock_player(player)
    mine = DeviceRequest.objects.filter(device=device)
    if asked := mine.unanswered().filter(player=player).first():
        return asked
    FOR_ANYONE.spend(address)
    FROM_ONE_ADDRESS.spend(f"{player.pk} {address}")
    FROM_ANYWHERE.spend(player.pk)
    for earlier in mine:
        before = before or earlier.before
        cancel(earlier)
    choices = secrets.SystemRandom().sample(range(10, 100), _CHOICES)
    request = DeviceRequest.objects.create(
        device=device,
        player=player,
        before=before,
        number=secrets.choice(choices),
        choices=sorted(choices),
        then=someone.then,
        **places.columns(someone.place),
    )
    OWN_DEVICE.send([player.pk], request, awaited=True)
    if not player.devices.unexpired().exists():
        ask_to_be_vouched_for(request)
    return request


def ask_to_be_vouched_for(request: DeviceRequest) -> None:
    if place := places.place_of(request):
        with transaction.atomic():
            request.lost = True
            request.save(update_fields=["lost"])
            VOUCH.send(place.vouchers().values_list("player", flat=True), request)


def answer(player: Player, request_id: int, number: str, address: str) -> bool:
    """Whether it was allowed. Any other number refuses it, so there is one guess."""
    request = _open_to(player).filter(pk=request_id).first()
    if request is None:
        raise NotFound(_("That request has been answered already, or has run out."))
    place = places.place_of(request) if request.player != player else None
    with places.changing(place, request.guest) if place else transaction.atomic():
        accounts.lock_player(request.player)
        if not _open_to(player).filter(pk=request_id).exists():
            raise Conflict("answered", _("That request has been answered already, or has run out."))
        OWN_DEVICE.withdraw(request)
        VOUCH.withdraw(request)
        if number != str(request.number):
            request.refused = True
            request.save(update_fields=["refused"])
            return False
        FROM_ONE_ADDRESS.refund(f"{request.player_id} {address}")
        FROM_ANYWHERE.refund(request.player_id)
        _let_in(request, places.move(place, None, player) if place else player)
    return True


def cancel(request: DeviceRequest) -> None:
    OWN_DEVICE.withdraw(request)
    VOUCH.withdraw(request)
    request.delete()


def _let_in(request: DeviceRequest, player: Player) -> None:
    """The waiting device becomes the player's, whether or not its page is open."""
    devices.signed_in.send(None, before=request.device, player=player)
    Device.objects.filter(pk=request.device_id).update(player=player)
    if request.guest:
        offers.make(request.guest, player)
    request.delete()


def _own(reader: Player) -> DeviceRequests:
    return DeviceRequest.objects.unanswered().filter(player=reader).select_related("device")


def _to_vouch_for(reader: Player) -> DeviceRequests:
    """Only while the place is still that player's, and the reader may vouch for it."""
    clubs = Member.objects.organisers().filter(player=reader).values("club")
    mine = GroupMember.objects.present().past_their_trial().filter(player=reader)
    in_a_club = Q(member__club__in=clubs, member__player=F("player"))
    in_a_group = Q(group_member__group__in=mine.filter(maker=True).values("group")) | Q(
        group_member__group__in=mine.values("group"), group_member__maker=True
    )
    requests = DeviceRequest.objects.unanswered().filter(lost=True).exclude(player=reader)
    theirs = in_a_club | (in_a_group & Q(group_member__player=F("player")))
    return requests.filter(theirs).select_related("device")


def _open_to(player: Player) -> DeviceRequests:
    return _own(player) | _to_vouch_for(player)


def _is_it_you(request: DeviceRequest, message: Message) -> tuple[str, str]:
    text = _("Is that you on another device (%(device)s)? If so, tap the number that it shows.")
    return text % {"device": request.device}, reverse("account")


def _is_it_them(request: DeviceRequest, message: Message) -> tuple[str, str]:
    place = places.place_of(request)
    assert place, "only a place can be vouched for"
    text = _(
        "Someone says they are %(name)s of %(where)s, and have lost their phone or password. "
        "Ask %(name)s yourself which number the new device shows."
    )
    names = {"name": isolate(place.label), "where": isolate(place.home.name)}
    return text % names, place.home.get_absolute_url()


OWN_DEVICE = Kind[DeviceRequest]("new_device", _own, _is_it_you, _BANNER, REQUEST)
VOUCH = Kind[DeviceRequest]("lost_phone", _to_vouch_for, _is_it_them, _BANNER, REQUEST)
