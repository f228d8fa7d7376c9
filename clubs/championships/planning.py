"""Making a championship, and changing its cut."""

from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy

from clubs import log
from clubs.championships import results
from clubs.events import planning
from clubs.events.terms import Terms, checked, repeated
from clubs.locking import changing
from clubs.models import Championship, Event, Member
from common.errors import Conflict, Refusal
from players import repeats

CUT_CHANGED = log.Action(
    "cut_changed",
    ngettext_lazy(
        "%(actor)s set the cut of %(name)s to the best %(size)s after round %(after)s",
        "%(actor)s set the cut of %(name)s to the best %(size)s after round %(after)s",
        "size",
    ),
)
CUT_REMOVED = log.Action("cut_removed", gettext_lazy("%(actor)s removed the cut from %(name)s"))


def plan(organiser: Member, terms: Terms, rounds: int, days_apart: int) -> list[Terms]:
    """Each round's terms, from the first round's."""
    if not 2 <= rounds <= 4:
        raise Refusal("bad_rounds", _("A championship has two to four rounds."), field="rounds")
    if not 1 <= days_apart <= 60:
        raise Refusal("bad_window", _("Rounds open 1 to 60 days apart."), field="days_apart")
    named = _("%(name)s, round %(number)s")
    planned = repeated(checked(terms), rounds, days_apart, organiser.club.zone, named)
    if any(earlier.closes > later.opens for earlier, later in pairwise(planned)):
        message = _("Each round must close before the next opens. Shorten them or space them out.")
        raise Refusal("bad_window", message, field="closes")
    return planned


def create(
    organiser: Member,
    terms: Terms,
    rounds: int,
    days_apart: int,
    cut_after: int | None = None,
    cut_size: int | None = None,
) -> Championship:
    planned = plan(organiser, terms, rounds, days_apart)
    cut_after = checked_cut(rounds, cut_after, cut_size)
    courses, club = planning.draw_courses(organiser, planned), organiser.club
    with changing(club):
        championship = club.championships.create(
            name=checked(terms).name, cut_after=cut_after, cut_size=cut_size
        )
        for number, (round_, course) in enumerate(zip(planned, courses, strict=True), start=1):
            event = Event(club=club, championship=championship, round_number=number)
            planning.save(event, round_, course)
        return repeats.made(championship)


def change_cut(
    organiser: Member, championship: Championship, cut_after: int | None, cut_size: int | None
) -> None:
    with changing(organiser.club, championship):
        if championship.cut_made or championship.ended:
            raise Conflict("cut_made", _("The cut can no longer be changed."))
        rounds = list(championship.events.rounds())
        cut_after = checked_cut(rounds[-1].round_number or 0 if rounds else 0, cut_after, cut_size)
        later = championship.events.rounds().filter(round_number__gt=cut_after or 0)
        if cut_after and (later.started().exists() or later.closed().exists()):
            message = _("The round after that one has begun. Cut after a later round.")
            raise Conflict("bad_cut", message, field="cut_after")
        if (cut_after, cut_size) == (championship.cut_after, championship.cut_size):
            return
        championship.cut_after, championship.cut_size = cut_after, cut_size
        championship.save(update_fields=["cut_after", "cut_size"])
        if cut_size and cut_after:
            CUT_CHANGED.record(organiser, name=championship.name, size=cut_size, after=cut_after)
        else:
            CUT_REMOVED.record(organiser, name=championship.name)
        results.update(championship)


def checked_cut(rounds: int, cut_after: int | None, cut_size: int | None) -> int | None:
    """The round that the cut follows: halfway unless one is given."""
    if cut_size is None:
        return None
    if not 1 <= cut_size <= 5000:
        raise Refusal("bad_cut", _("A cut lets 1 to 5,000 players through."), field="cut_size")
    cut_after = cut_after or rounds // 2
    if not 1 <= cut_after < rounds:
        raise Refusal("bad_cut", _("The cut must come before the last round."), field="cut_after")
    return cut_after
