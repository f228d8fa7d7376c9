"""The reminder of the daily course."""

from datetime import datetime, time, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common import due
from courses import competitions
from courses.models import Competition
from inbox import choices
from inbox.kinds import Kind
from inbox.models import Reminder
from players import devices

_WORTH_SENDING_FOR = timedelta(hours=3)

DAILY = Kind[Competition](
    "daily",
    lambda reader: Competition.objects.dailies().exclude(cards__player=reader),
    lambda daily, message: (_("Today’s course is waiting for you."), "/"),
    push_for=_WORTH_SENDING_FOR,
)


def remind_all_due() -> None:
    for reminder in Reminder.objects.filter(due__lte=timezone.now()).select_related("player"):
        player = reminder.player
        zone, now = devices.last_used_by(player.pk).tzinfo, timezone.now()
        day = now.astimezone(zone).date()
        daily, late = (
            competitions.daily(day),
            now - datetime.combine(day, time(reminder.hour), zone),
        )
        with transaction.atomic():
            as_read = Reminder.objects.filter(pk=reminder.pk, due=reminder.due)
            mine = as_read.update(due=choices.next_time(reminder.hour, zone))
            on_time = timedelta() <= late < _WORTH_SENDING_FOR
            if mine and on_time and not daily.cards.filter(player=player).exists():
                details = {"to_play": daily.pk, "until": choices.next_time(0, zone)}
                DAILY.send([player.pk], daily, page="/", awaited=True, **details)


due.on_timer(remind_all_due)
