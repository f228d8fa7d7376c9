"""Making a season or a weekly series, and changing its points.

Every week is made up front and opens by the clock, so nothing has to be running on the day.
"""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.events import planning
from clubs.events.terms import Terms, checked, later, repeated
from clubs.locking import changing
from clubs.models import Event, Member, Season
from clubs.seasons import points
from clubs.seasons.ending import require_running
from common.errors import Conflict, Refusal
from common.text import isolate
from courses.competitions import clean_title
from players import repeats

POINTS_CHANGED = log.Action(
    "season_points", gettext_lazy("%(actor)s changed the points of %(season)s")
)

MAX_WEEKS = 53


def create(
    organiser: Member, name: str, table: Sequence[int] = points.USUAL, best: int | None = None
) -> Season:
    """A season for single events to count towards."""
    season = Season(club=organiser.club, name=clean_title(name), points=list(table), best=best)
    check_best(best)
    with changing(organiser.club):
        require_free_name(season)
        season.save()
        return repeats.made(season)


def plan_series(organiser: Member, terms: Terms, weeks: int, best: int | None) -> list[Terms]:
    """Each week's terms, from the first week's."""
    if not 2 <= weeks <= MAX_WEEKS:
        message = _("A series runs for 2 to %(most)s weeks.") % {"most": MAX_WEEKS}
        raise Refusal("bad_weeks", message, field="weeks")
    terms, zone = checked(terms), organiser.club.zone
    if terms.closes > later(terms, 7, zone).opens:
        message = _("Give the close of the first week only: at most seven days after it opens.")
        raise Refusal("bad_window", message, field="closes")
    check_best(best)
    if best is not None and best > weeks:
        message = _("There are only %(weeks)s weeks to count.") % {"weeks": weeks}
        raise Refusal("bad_best", message, field="best")
    require_free_name(Season(club=organiser.club, name=terms.name))
    return repeated(terms, weeks, 7, zone, _("%(name)s, week %(number)s"))


def create_series(
    organiser: Member,
    terms: Terms,
    weeks: int,
    best: int | None = None,
    table: Sequence[int] = points.USUAL,
) -> Season:
    planned = plan_series(organiser, terms, weeks, best)
    courses, club = planning.draw_courses(organiser, planned), organiser.club
    with changing(club):
        season = create(organiser, terms.name, table, best)
        season.series = True
        season.save(update_fields=["series"])
        for number, (week, course) in enumerate(zip(planned, courses, strict=True), start=1):
            planning.save(Event(club=club, week=number), replace(week, season=season), course)
        return repeats.made(season)


def change_points(
    organiser: Member, season: Season, table: Sequence[int], best: int | None
) -> None:
    check_best(best)
    with changing(organiser.club, season):
        if (season.points, season.best) != (list(table), best):
            require_running(season)
            season.points, season.best = list(table), best
            season.save(update_fields=["points", "best"])
            POINTS_CHANGED.record(organiser, season=season.name)


def require_free_name(season: Season) -> None:
    if season.club.seasons.filter(name=season.name).exclude(pk=season.pk or 0).exists():
        message = _("This club already has a season called %(name)s.")
        raise Conflict("name_taken", message % {"name": isolate(season.name)}, field="name")


def check_best(best: int | None) -> None:
    if best is not None and not 1 <= best <= 1000:
        raise Refusal("bad_best", _("The events that count must be 1 to 1,000."), field="best")
