"""An organiser ends a season, reopens it, or scores its past events again."""

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.events import planning as events
from clubs.locking import changing
from clubs.models import Entry, Events, Member, Season
from clubs.seasons import rescoring, results
from common.errors import Conflict

ENDED = log.Action("season_ended", gettext_lazy("%(actor)s ended %(season)s"))
REOPENED = log.Action("season_reopened", gettext_lazy("%(actor)s reopened %(season)s"))
RESCORED = log.Action(
    "season_rescored", gettext_lazy("%(actor)s scored the past events of %(season)s again")
)


def weeks_to_come(season: Season) -> Events:
    return season.events.still_on().exclude(week=None).in_order()


def end(organiser: Member, season: Season, *, cancel: bool = False) -> None:
    """Events that have not closed will not count. `cancel` calls off its own weeks among them."""
    with changing(organiser.club, season):
        if season.ended is None:
            for week in weeks_to_come(season) if cancel else []:
                events.cancel(organiser, week)
            results.end(season, timezone.now())
            ENDED.record(organiser, season=season.name)


def reopen(organiser: Member, season: Season) -> None:
    """It takes up the merges and renames that it missed."""
    with changing(organiser.club, season):
        if season.ended:
            season.ended = None
            season.save(update_fields=["ended"])
            season.placings.all().delete()
            season.boards.all().delete()
            entries = Entry.objects.filter(event__season=season, event__championship__ended=None)
            entries.update(counts_for=F("member"))
            REOPENED.record(organiser, season=season.name)


def rescore(organiser: Member, season: Season) -> None:
    """A ruling: the events that have closed take the season's present points and divisions."""
    with changing(organiser.club, season):
        require_running(season)
        rescoring.bring_up_to_date(season)
        RESCORED.record(organiser, season=season.name)


def require_running(season: Season) -> None:
    if season.ended:
        raise Conflict("season_ended", _("This season has ended. Reopen it to change that."))
