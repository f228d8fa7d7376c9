"""Splitting a season's members into divisions."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing, refresh_boards
from clubs.models import DivisionPlace, Member, Season
from clubs.seasons.ending import require_running
from common.errors import Refusal
from common.personal import Merge
from common.text import isolate

CHANGED = log.Action(
    "divisions_changed", gettext_lazy("%(actor)s changed the divisions of %(season)s")
)

MOST = 8


def assign(organiser: Member, season: Season, divisions: Mapping[Member, int]) -> None:
    """From the next event to close. Those not named keep their division, if it still exists."""
    count = max(divisions.values(), default=1)
    if not all(1 <= division <= MOST for division in divisions.values()):
        raise Refusal("bad_divisions", _("Number the divisions 1 to %(most)s.") % {"most": MOST})
    with changing(organiser.club, season):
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


def split(best_first: Sequence[Member], count: int) -> dict[Member, int]:
    """Each member's division, from 1. Sizes differ by one at most."""
    return {member: 1 + at * count // len(best_first) for at, member in enumerate(best_first)}


def merge_places(places: QuerySet[DivisionPlace], merge: Merge[Member]) -> None:
    """The merged member is in the kept record's division."""
    for season in merge.kept.club.seasons.filter(ended=None, divisions__gt=1).order_by("id"):
        division = season.division_of()
        if (number := division[merge.kept.pk]) != division[merge.gone.pk]:
            sentence = _(
                "%(season)s: %(name)s is in Division %(number)s from the next event to close."
            )
            names = {"season": isolate(season.name), "name": isolate(merge.kept.name)}
            merge.changes.append(sentence % {**names, "number": number})
    places.delete()
