"""Founding a club, and its settings."""

from functools import cache
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.club.notices import paragraphs
from clubs.locking import changing
from clubs.models import Club, Member
from clubs.models.members import DESCRIPTION_LENGTH
from common import text
from common.codes import new_secret
from common.errors import Forbidden, Refusal
from common.limits import rates
from courses.competitions import clean_title
from players import repeats
from players.models import Player

FOUNDED = log.Action("founded", gettext_lazy("%(actor)s founded the club"))
RENAMED = log.Action(
    "club_renamed", gettext_lazy("%(actor)s renamed the club from %(before)s to %(after)s")
)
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
        message = _("Founding a club needs an account, so that a lost phone cannot lose the club.")
        raise Forbidden("account_needed", message)
    club = Club(name=clean_title(name), time_zone=_zone(time_zone))
    rates.NEW_CLUBS.spend(address)
    with transaction.atomic():
        club.save()
        key = text.name_key(player.name)
        founder = club.members.create(player=player, name=player.name, name_key=key, organiser=True)
        FOUNDED.record(founder)
        return repeats.made(club)


def configure(
    organiser: Member,
    name: str,
    time_zone: str,
    approval: bool,
    rules: str,
    undo: str,
    description: str = "",
) -> None:
    """Events that already exist keep their times and terms."""
    club = organiser.club
    name, time_zone = clean_title(name), _zone(time_zone)
    description = paragraphs(description, DESCRIPTION_LENGTH, "description")
    with changing(club):
        club.refresh_from_db()
        if name != club.name:
            RENAMED.record(organiser, before=club.name, after=name)
        if approval != club.approval:
            (APPROVAL_ON if approval else APPROVAL_OFF).record(organiser)
        club.name, club.description, club.time_zone = name, description, time_zone
        club.approval, club.rules, club.undo = approval, rules, undo
        club.save()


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
    message = _("That is not a time zone. Give one such as Europe/London.")
    raise Refusal("bad_time_zone", message, field="time_zone")
