"""What the operator can do about a player. Each action is logged, and has an opposite."""

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.members import roles
from common.errors import Conflict
from common.text import name_key
from courses.models import Scorecard
from friends.groups import membership
from identity import hidden_names
from identity.locking import holding
from moderation import invitations
from players import logins
from players.models import HiddenName, OperatorAction, Player, Report

Kind = OperatorAction.Kind

_MOST_FOUND = 10


def act(operator: Player, kind: Kind, player: Player) -> None:
    """Doing it twice changes nothing, and is logged once."""
    with holding(player):
        player.refresh_from_db()
        if _ACTIONS[kind](player):
            OperatorAction.objects.create(kind=kind, operator=operator, player=player)
        if kind in (Kind.HIDE, Kind.SUSPEND):
            player.reports.all().delete()


def dismiss(operator: Player, report_id: int) -> None:
    """With it go the other reports of the same name."""
    with transaction.atomic():
        if report := Report.objects.filter(pk=report_id).first():
            Report.objects.filter(player=report.player, name=report.name).delete()
            OperatorAction.objects.create(
                kind=Kind.DISMISS, operator=operator, player=report.player
            )


def find(typed: str) -> list[Player]:
    """Newest first, by any part of a name that they have or have had, or by username."""
    if not (key := name_key(typed)):
        return []
    named = (
        Q(name__icontains=typed)
        | Q(username=Player.normalize_username(typed))
        | Q(pk__in=Scorecard.objects.filter(name_key__contains=key).values("player"))
        | Q(pk__in=HiddenName.objects.filter(name__icontains=typed).values("player"))
        | Q(memberships__name_key__contains=key)
    )
    return list(Player.objects.filter(named).distinct().order_by("-pk")[:_MOST_FOUND])


def _suspend(player: Player) -> bool:
    if player.is_staff:
        raise Conflict("is_operator", _("An operator cannot be suspended."))
    hidden_names.hide(player)
    if settings.INVITE_ONLY and player.is_active:
        invitations.end_those_of(player)
    return _set_active(player, False)


def _reinstate(player: Player) -> bool:
    """A name that was hidden in its own right stays hidden."""
    if not _set_active(player, True):
        return False
    about_name = player.actions_taken.filter(kind__in=[Kind.HIDE, Kind.SHOW]).order_by("-id")
    if about_name.values_list("kind", flat=True).first() != Kind.HIDE:
        hidden_names.show(player)
    return True


def _set_active(player: Player, active: bool) -> bool:
    if player.is_active == active:
        return False
    player.is_active = active
    player.save(update_fields=["is_active"])
    logins.changed(player.pk)
    # They keep their own part, for when the suspension is lifted.
    for member in player.memberships.active().select_related("club"):
        roles.find_a_successor(member.club, member if member.organiser else None)
    for place in membership.places_of(player).select_related("group").order_by("group"):
        with membership.changing(place.group):
            membership.find_makers([place.group])
    return True


_ACTIONS = {
    Kind.HIDE: hidden_names.hide,
    Kind.SHOW: hidden_names.show,
    Kind.SUSPEND: _suspend,
    Kind.REINSTATE: _reinstate,
}
