"""Making a lost phone's link, for a club or a group, and opening one or a slip."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from clubs import access
from clubs.members.joining_views import welcome
from common.codes import digest
from common.limits import rates
from common.limits.addresses import address_of
from common.text import isolate, name_key
from common.ui.forms import flashing_refusals
from common.ui.links import absolute_url
from friends.groups import membership
from identity import lost_phones, places
from identity.models import LostPhoneLink
from identity.places import ClubPlace, GroupPlace, Place
from players import repeats
from players.models import Player
from players.visitors import is_that_you, visitor, with_player


@with_player
def for_a_club(request: HttpRequest, player: Player, code: str, member_id: int) -> HttpResponse:
    me = access.organiser(access.in_club(player, code))
    member = access.fellow(me, member_id)
    return _lost_phone(request, player, ClubPlace(member), member.get_absolute_url())


@with_player
def for_a_group(request: HttpRequest, player: Player, code: str, member_id: int) -> HttpResponse:
    member = membership.fellow(membership.in_group(player, code), member_id)
    return _lost_phone(request, player, GroupPlace(member), reverse("group-members", args=[code]))


def _lost_phone(request: HttpRequest, voucher: Player, place: Place, back: str) -> HttpResponse:
    places.require_voucher(place, voucher)
    if request.method == "POST":
        with flashing_refusals(request), transaction.atomic():
            shut_out = "shut_out" in request.POST
            lost_phones.issue(place, voucher, repeats.new_secret(request), shut_out=shut_out)
        return redirect(request.path)
    live = LostPhoneLink.objects.filter(**places.columns(place)).values_list("digest", flat=True)
    secret = next((each for each in repeats.secrets_to_show(request) if digest(each) in live), None)
    context = {
        "place": place,
        "url": secret and absolute_url(request, reverse(place.link_route, args=[secret])),
        "back": back,
    }
    return render(request, "identity/lost_phone.html", context)


def open_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a button uses it. It never makes one record of two."""
    link, player = lost_phones.find(secret), visitor(request)
    place, name = link.place, link.place.row.name
    if player and player == place.row.player:
        return redirect(place.home)
    if link.used:
        return is_that_you(request, name)
    may_be_theirs = player is not None and places.is_new_to(place, player)
    same_name = player is not None and name_key(player.name) == name_key(name)
    if request.method == "POST":
        theirs = may_be_theirs and (same_name or "mine" in request.POST)
        with flashing_refusals(request):
            with transaction.atomic():
                holder = lost_phones.use(secret, player if theirs else None)
                if not theirs:
                    rates.NEW_PLAYERS.spend(address_of(request))
                    repeats.sign_in(request, holder, new_guest=True)
            if isinstance(place, ClubPlace):
                return welcome(request, place.home)
            back = _("Welcome back to %(group)s.") % {"group": isolate(place.home.name)}
            messages.success(request, back)
            return redirect(place.home)
    context = {"place": place, "may_be_theirs": may_be_theirs, "same": may_be_theirs and same_name}
    return render(request, "identity/open_link.html", context)
