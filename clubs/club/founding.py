"""Founding a club, and its settings."""

from functools import cache
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing
from clubs.models import Club, Member
from common import text
from common.codes import new_secret
from common.errors import Forbidden, Refusal
from common.limits import rates
from courses.competitions import clean_title
from players.models import Player

FOUNDED = log.Action("founded", gettext_lazy("%(actor)s founded the club"))
APPROVAL_ON = log.Action(
    "approval_on", gettext_lazy("%(actor)s switched the approval of new members on")
)
APPROVAL_OFF = log.Action(
    "approval_off", gettext_lazy("%(actor)s switched the approval of new members off")
)
INVITE_RENEWED = log.Action("invite_renewed", gettext_lazy("%(actor)s made a new join link"))
INVITE_OFF = log.Action("invite_off", gettext_lazy("%(actor)s switched the join link off"))


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def found(player: Player, name: str, time_zone: str, address: str) -> Club:
    if player.is_guest:
        message = "Founding a club needs an account, so that a lost phone cannot lose the club."
        raise Forbidden("account_needed", message)
    club = Club(name=clean_title(name), time_zone=_zone(time_zone))
    rates.NEW_CLUBS.spend(address)
    with transaction.atomic():
        club.save()
        key = text.name_key(player.name)
        founder = club.members.create(player=player, name=player.name, name_key=key, organiser=True)
        FOUNDED.record(founder)
    return club


def configure(
    organiser: Member, name: str, time_zone: str, approval: bool, rules: str, undo: str
) -> None:
    """Events that already exist keep their times and terms."""
    club = organiser.club
    club.name, club.time_zone = clean_title(name), _zone(time_zone)
    with changing(club):
        if approval != club.approval:
            (APPROVAL_ON if approval else APPROVAL_OFF).record(organiser)
        club.approval, club.rules, club.undo = approval, rules, undo
        club.save(update_fields=["name", "time_zone", "approval", "rules", "undo"])


def reset_invite(organiser: Member, *, on: bool) -> None:
    club = organiser.club
    with changing(club):
        club.invite = new_secret() if on else None
        club.save(update_fields=["invite"])
        (INVITE_RENEWED if on else INVITE_OFF).record(organiser)


def _zone(name: str) -> str:
    wanted = name.strip().replace(" ", "_").lower()
    for zone in time_zones():
        if zone.lower() == wanted:
            return zone
    message = "That is not a time zone. Give one such as Europe/London."
    raise Refusal("bad_time_zone", message, field="time_zone")
