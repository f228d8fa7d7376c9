"""What a group's members hear: who won the day and the week, and a nudge."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Conflict
from common.languages.formats import date_text
from common.text import isolate
from courses import competitions
from friends.groups import results, signals
from friends.groups.days import closing_time, week_of, zones_of
from friends.groups.models import Group, GroupMember
from friends.groups.results import Day
from friends.groups.tables import earnings, tables_of
from inbox import choices, kinds
from inbox.kinds import Kind
from inbox.models import Message
from players import devices
from players.models import Player

# Someone who finished so lately is still up, and waiting for the others.
_WAITING_FOR = timedelta(hours=1)


def _groups(reader: Player) -> QuerySet[Group]:
    return Group.objects.filter(pk__in=reader.group_places.present().values("group"))


def _with_members(reader: Player) -> QuerySet[Group]:
    present = GroupMember.objects.present().select_related("player")
    return _groups(reader).prefetch_related(Prefetch("members", present))


def _winners(group: Group, message: Message) -> list[tuple[int | None, str]]:
    """Nobody if a winner has left, or if a newcomer may since have won."""
    day, members = date.fromisoformat(message.day), {m.pk: m for m in group.members.all()}
    won = [members.get(pk) for pk in message.parameters["winners"]]
    settled = all(won) and not any(
        m.joined > message.at and m.since <= day for m in members.values()
    )
    return [(member.player_id, member.name) for member in won if member and settled]


def _winner(group: Group, message: Message) -> int | None:
    winners = _winners(group, message)
    return winners[0][0] if len(winners) == 1 else None


def _who_won(group: Group, message: Message, what: str) -> str:
    day, winners = date.fromisoformat(message.day), _winners(group, message)
    return kinds.who_won(
        what % {"group": isolate(group.name), "date": date_text(day, "day")}, winners, message
    )


def _day_words(group: Group, message: Message) -> tuple[str, str]:
    return _who_won(group, message, _("%(group)s, %(date)s")), message.page


def _week_words(group: Group, message: Message) -> tuple[str, str]:
    return _who_won(group, message, _("%(group)s, the week of %(date)s")), message.page


def _nudge_words(group: Group, message: Message) -> tuple[str, str]:
    text = _("A nudge from %(group)s: you have yet to play.")
    return text % {"group": isolate(group.name)}, message.page


DAY_RESULT = Kind[Group]("day_result", _with_members, _day_words, also_told_at="/", person=_winner)
WEEK_RESULT = Kind[Group]("week_result", _with_members, _week_words, on_today=True, person=_winner)
NUDGE = Kind[Group]("group_nudge", _groups, _nudge_words, known_as=kinds.NUDGE, on_today=True)

choices.can_be_muted(_groups)


@receiver(signals.days_decided)
def _tell_days(days: Collection[Day], **signal: Any) -> None:
    letters, lately = [], timezone.now() - _WAITING_FOR
    members = GroupMember.objects.present().filter(group__in=[day.terms.group for day in days])
    players = list(members.values_list("group", "player"))
    for day in days:
        group, cards = day.terms.group, [entry.card for entry in day.entries if entry.card]
        everyone = {player for of, player in players if of == group.pk}
        up = {card.player_id for card in cards if card.moved and card.moved > lately}
        won = {"winners": [entry.member_id for entry in day.entries if entry.position == 1]}
        details = {"page": group.get_absolute_url(), "parameters": won}
        for to, awaited in ((everyone & up, True), (everyone - up, False)):
            letters.append(
                DAY_RESULT.letter(to, group, group, day.terms.date, awaited=awaited, **details)
            )
    kinds.send(letters)


@receiver(signals.week_ended)
def _tell_weeks(groups: list[Group], monday: date, **signal: Any) -> None:
    if not groups:
        return
    letters, earned = [], earnings(groups, *week_of(monday), [])
    for tables in tables_of(groups):
        group = tables.group
        rows = tables.week(monday, earned[group.pk])
        if won := [row.member.pk for row in rows if row.position == 1 and row.played]:
            to = [member.player_id for member in tables.members.values() if member.present]
            details = {"page": reverse("group-winners", args=[group.code])}
            letters.append(
                WEEK_RESULT.letter(to, group, group, monday, parameters={"winners": won}, **details)
            )
    kinds.send(letters)


def nudge(me: GroupMember, player_id: int, on: date) -> None:
    """However many of the group do it, the player is nudged once for a date."""
    group, device = me.group, devices.last_used_by(player_id)
    if device.zone:
        # Pages offer them only the course of their own date.
        on = timezone.localdate(timezone=device.tzinfo)
        competitions.daily(on)
    with transaction.atomic():
        # As when they start a round, so that no nudge comes after that.
        Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
        for day in results.open_days([group]):
            waiting = [entry.member.player_id for entry in day.entries if not entry.card]
            if day.terms.date == on and player_id in waiting:
                daily, page = day.terms.daily, group.get_absolute_url()
                until = closing_time(on, zones_of([group])[group.pk], daily)
                details = {"day": on, "page": page, "to_play": daily.pk, "until": until}
                return NUDGE.send([player_id], group, source=group, **details)
    raise Conflict("not_waiting", _("They have started, or that day has closed."))
