"""Runs of events: a weekly series and a championship.

Every event is made up front and opens by the clock, so nothing has to be running on the day.
"""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from clubs.events import planning
from clubs.events.planning import Terms
from clubs.locking import changing
from clubs.models import Championship, Event, Member, Season
from clubs.seasons import merit_table
from common.errors import Refusal
from common.limits import rates
from common.text import TITLE_LENGTH
from courses.models import Course

MAX_WEEKS = 53


def create_series(organiser: Member, terms: Terms, weeks: int, best: int | None = None) -> Season:
    """`terms` are the first week's. The weeks make up a new season."""
    if not 2 <= weeks <= MAX_WEEKS:
        raise Refusal("bad_weeks", f"A series runs for 2 to {MAX_WEEKS} weeks.", field="weeks")
    terms = planning.checked(terms)
    if terms.closes > later(terms, 7, organiser.club.zone).opens:
        message = "Give the close of the first week only: at most seven days after it opens."
        raise Refusal("bad_window", message, field="closes")
    if best is not None and best > weeks:
        raise Refusal("bad_best", f"There are only {weeks} weeks to count.", field="best")
    planned = _plan(organiser, terms, "week", weeks, days_apart=7)
    with changing(organiser.club):
        season = merit_table.save(
            organiser, Season(club=organiser.club), terms.name, merit_table.POINTS, best
        )
        for week, course in planned:
            planning.save(Event(club=organiser.club), replace(week, season=season), course)
    return season


def create_championship(
    organiser: Member,
    terms: Terms,
    rounds: int,
    days_apart: int,
    cut_after: int | None = None,
    cut_size: int | None = None,
) -> Championship:
    """`terms` are the first round's."""
    if not 2 <= rounds <= 4:
        raise Refusal("bad_rounds", "A championship has two to four rounds.", field="rounds")
    if not 1 <= days_apart <= 60:
        raise Refusal("bad_window", "Rounds open 1 to 60 days apart.", field="days_apart")
    if cut_size is not None and not 1 <= cut_size <= 5000:
        raise Refusal("bad_cut", "A cut lets 1 to 5,000 players through.", field="cut_size")
    cut_after = (cut_after or rounds // 2) if cut_size else None
    if cut_after is not None and not 1 <= cut_after < rounds:
        raise Refusal("bad_cut", "The cut must come before the last round.", field="cut_after")
    terms = planning.checked(terms)
    planned = _plan(organiser, terms, "round", rounds, days_apart)
    if any(earlier.closes > later.opens for (earlier, _), (later, _) in pairwise(planned)):
        message = "Each round must close before the next opens. Shorten them or space them out."
        raise Refusal("bad_window", message, field="closes")
    club = organiser.club
    with changing(club):
        championship = club.championships.create(
            name=terms.name, cut_after=cut_after, cut_size=cut_size
        )
        for number, (round_, course) in enumerate(planned, start=1):
            event = Event(club=club, championship=championship, round_number=number)
            planning.save(event, round_, course)
    return championship


def later(terms: Terms, days: int, zone: ZoneInfo) -> Terms:
    """The same times on the club's clocks, `days` later."""

    def shift(moment: datetime) -> datetime:
        return (moment.astimezone(zone) + timedelta(days=days)).astimezone(UTC)

    opens, closes = shift(terms.opens), shift(terms.closes)
    # A short window can fall wholly inside the hour that the clocks skip.
    if closes <= opens:
        closes = opens + (terms.closes - terms.opens)
    return replace(terms, opens=opens, closes=closes)


def _plan(
    organiser: Member, terms: Terms, unit: str, count: int, days_apart: int
) -> list[tuple[Terms, Course]]:
    rates.NEW_EVENTS.spend(organiser.player_id, count)
    planned = []
    for index in range(count):
        suffix = f", {unit} {index + 1}"
        name = terms.name[: TITLE_LENGTH - len(suffix)] + suffix
        each = replace(later(terms, index * days_apart, organiser.club.zone), name=name)
        planned.append((each, planning.draw_course(each)))
    return planned
