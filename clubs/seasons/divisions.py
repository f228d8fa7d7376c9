"""Splitting a season's members into divisions."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing, refresh_boards
from clubs.models import DivisionPlace, Member, Season
from clubs.seasons.ending import require_running
from common.errors import Refusal

CHANGED = log.Action(
    "divisions_changed", gettext_lazy("%(actor)s changed the divisions of %(season)s")
)

MOST = 8


def assign(organiser: Member, season: Season, divisions: Mapping[Member, int]) -> None:
    """Every week is scored again. Those not named keep their division, if it still exists."""
    count = max(divisions.values(), default=1)
    if not all(1 <= division <= MOST for division in divisions.values()):
        raise Refusal("bad_divisions", _("Number the divisions 1 to %(most)s.") % {"most": MOST})
    with changing(organiser.club):
        season.refresh_from_db()
        require_running(season)
        season.division_places.filter(member__in=divisions).delete()
        season.division_places.filter(division__gt=count).delete()
        DivisionPlace.objects.bulk_create(
            DivisionPlace(season=season, member=member, division=division)
            for member, division in divisions.items()
        )
        season.divisions = count
        season.save(update_fields=["divisions"])
        CHANGED.record(organiser, season=season.name)
        refresh_boards(organiser.club)


def title(number: int) -> str:
    return _("Division %(number)s") % {"number": number}
