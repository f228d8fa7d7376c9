"""What a player wants to hear: the reminder's hour, and what they have muted."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from inbox import kinds
from inbox.models import Mute, Reminder
from players.accounts import lock_player
from players.models import Player

HOURS = range(24)

_finders: list[Callable[[Player], Iterable[Any]]] = []


def can_be_muted(finder: Callable[[Player], Iterable[Any]]) -> None:
    """`finder` gives a player's groups, or their clubs."""
    _finders.append(finder)


def sources(player: Player) -> dict[str, str]:
    """The name of each thing that this player could mute."""
    places = {kinds.source_of(place): place.name for find in _finders for place in find(player)}
    return places | {kinds.NUDGE: _("Nudges")} if places else {}


def save(player: Player, hour: int | None, zone: ZoneInfo, muted: dict[str, bool]) -> None:
    """A source that is not in `muted` stays as it is."""
    with transaction.atomic():
        lock_player(player)
        player.mutes.filter(source__in=muted).delete()
        Mute.objects.bulk_create(Mute(player=player, source=s) for s in muted if muted[s])
        player.reminders.all().delete()
        if hour is not None:
            Reminder.objects.create(player=player, hour=hour, due=next_time(hour, zone))


def muted_by(player: Player) -> Collection[str]:
    return set(player.mutes.values_list("source", flat=True))


def next_time(hour: int, zone: ZoneInfo) -> datetime:
    """When the clocks there next strike `hour`."""
    now = timezone.now()
    today = datetime.combine(now.astimezone(zone).date(), time(hour), zone)
    return today if today > now else today + timedelta(days=1)
