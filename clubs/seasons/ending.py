"""An organiser ends a season, or reopens it. `results` says when a series ends by itself."""

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing
from clubs.models import Entry, Member, Season
from clubs.seasons import results
from common.errors import Conflict

ENDED = log.Action("season_ended", gettext_lazy("%(actor)s ended %(season)s"))
REOPENED = log.Action("season_reopened", gettext_lazy("%(actor)s reopened %(season)s"))


def end(organiser: Member, season: Season) -> None:
    with changing(organiser.club):
        season.refresh_from_db()
        if season.ended is None:
            results.end(season, timezone.now())
            ENDED.record(organiser, season=season.name)


def reopen(organiser: Member, season: Season) -> None:
    """It takes up the merges and renames that it missed."""
    with changing(organiser.club):
        season.refresh_from_db()
        if season.ended:
            season.ended = None
            season.save(update_fields=["ended"])
            season.placings.all().delete()
            entries = Entry.objects.filter(event__season=season, event__championship__ended=None)
            entries.update(counts_for=F("member"))
            for place in season.division_places.exclude(member__merged_into=None):
                season.division_places.get_or_create(
                    member=place.member.merged_into, defaults={"division": place.division}
                )
            REOPENED.record(organiser, season=season.name)


def require_running(season: Season) -> None:
    if season.ended:
        raise Conflict("season_ended", _("This season has ended. Reopen it to change that."))
