"""When a season ends, and the result that it keeps."""

from datetime import datetime

from django.db.models import Max

from clubs.boards import tab, tabs
from clubs.models import Placing, Season
from clubs.seasons.weeks import Weeks


def update(season: Season) -> None:
    season.refresh_from_db()
    if season.ended and not season.events.overdue().exists():
        _store(season)


def end_after_last_week(season: Season) -> None:
    """A series ends when its last week settles. A season of single events never ends by itself."""
    to_come = season.events.filter(result_stored=False)
    if season.series and not season.ended and not to_come.exists():
        end(season, season.events.aggregate(last=Max("competition__closes"))["last"])


def end(season: Season, when: datetime) -> None:
    # A change of divisions that no event has taken up lapses.
    season.divisions, season.ended = Weeks(season).divisions, when
    season.save(update_fields=["ended", "divisions"])
    _store(season)


def _store(season: Season) -> None:
    """Everyone who played is kept, so that a card reinstated later has its name of the time."""
    weeks = Weeks(season)
    tab.store(season, rankings := tabs.of_season(weeks))
    played = season.events.filter(entries__card__isnull=False)
    placings = {
        member: Placing(season=season, member_id=member, name=weeks.names[member])
        for member in played.values_list("entries__counts_for", flat=True).distinct()
    }
    for number, division in enumerate(rankings[: weeks.divisions], start=1):
        for member, position in division.positions().items():
            placings[member].division, placings[member].position = number, position
    season.placings.all().delete()
    Placing.objects.bulk_create(placings.values())
