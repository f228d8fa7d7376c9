"""Write down what was only inferred, so that every published result stays as it is.

This records the decisions: how each result was scored, and which seasons were over. Events are
then marked unsettled, and the next read of their club stores their results under those decisions.
"""

from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone

# A series made all its weeks in one write, quicker than anyone could make two events.
_ONE_WRITE = timedelta(seconds=1)


def forwards(apps: Any, schema_editor: Any) -> None:
    Entry, Event = apps.get_model("clubs", "Entry"), apps.get_model("clubs", "Event")
    Entry.objects.exclude(disqualified_for="").update(disqualified=True)
    Entry.objects.filter(disqualified_for="Reason deleted").update(disqualified_for="")
    Entry.objects.filter(name="Former player").update(name="")

    handicapped = Entry.objects.filter(handicap__isnull=False).values("event")
    net = Event.objects.filter(net=True, pk__in=handicapped)
    net.filter(settled=True).update(scoring="net", settled=False)
    Event.objects.filter(settled=True).update(scoring="gross", settled=False)

    for championship in apps.get_model("clubs", "Championship").objects.all():
        rounds = championship.events.filter(competition__cancelled=False).order_by("round_number")
        if _over_at(rounds):
            championship.scoring = "net" if net.filter(pk=rounds[0].pk).exists() else "gross"
        elif not rounds.filter(round_number__gt=championship.cut_after or 0).exists():
            championship.cut_after = championship.cut_size = None
        championship.save()

    for season in apps.get_model("clubs", "Season").objects.all():
        season.ended = _over_at(season.events.filter(competition__cancelled=False))
        for number, week in enumerate(_weeks(season), start=1):
            season.series = True
            Event.objects.filter(pk=week).update(week=number)
        season.save()

    # A merge between two events of a season used to leave its member split in two.
    over = Event.objects.exclude(season__ended=None, championship=None)
    Entry.objects.filter(event__season__isnull=False).exclude(event__in=over).update(
        counts_for=F("member")
    )


def _over_at(events: Any) -> Any:
    last = max(events.values_list("competition__closes", flat=True), default=None)
    return last if last and last <= timezone.now() else None


def _weeks(season: Any) -> list[int]:
    made = list(season.events.order_by("id").values_list("pk", "competition__created"))
    runs: list[list[int]] = []
    for index, (event, created) in enumerate(made):
        if not (index and created - made[index - 1][1] < _ONE_WRITE):
            runs.append([])
        runs[-1].append(event)
    return next((run for run in runs if _weekly(season, run)), [])


def _weekly(season: Any, events: list[int]) -> bool:
    """A script can make single events as quickly. The hour allows for the clocks changing."""
    closes = season.events.filter(pk__in=events).values_list("competition__closes", flat=True)
    gaps = (later - earlier for earlier, later in pairwise(sorted(closes)))
    return any(abs(gap - timedelta(weeks=1)) <= timedelta(hours=1) for gap in gaps)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0007_stored_results")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
