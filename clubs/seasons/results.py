"""When a season ends, and the result that it keeps."""

from datetime import datetime

from django.db.models import Max

from clubs.models import Placing, Season
from clubs.seasons import merit_table


def update(season: Season) -> None:
    season.refresh_from_db()
    if season.ended and not season.events.overdue().exists():
        _store(season)


def end_after_last_week(season: Season) -> None:
    """A series ends when its last week settles. A season of single events never ends by itself."""
    if (
        season.series
        and not season.ended
        and not season.events.filter(result_stored=False).exists()
    ):
        end(season, season.events.aggregate(last=Max("competition__closes"))["last"])


def end(season: Season, when: datetime) -> None:
    season.ended = when
    season.save(update_fields=["ended"])
    _store(season)


def _store(season: Season) -> None:
    """Everyone who played is kept, so that a card reinstated later has its name of the time."""
    table = merit_table.table(season)
    played = season.events.filter(entries__card__isnull=False)
    placings = {
        member: Placing(season=season, member_id=member, name=table.stored_names[member])
        for member in played.values_list("entries__counts_for", flat=True).distinct()
    }
    for division in table.divisions:
        for place in division.places:
            placing = placings[place.entry.player]
            placing.division = division.number
            placing.position, placing.tied = place.position, place.tied
    season.placings.all().delete()
    Placing.objects.bulk_create(placings.values())
