"""What an organiser can do to any contest: rename it, publish it, or delete it unplayed."""

from os.path import commonprefix

from django.core.exceptions import ObjectDoesNotExist
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.events.planning import announce_revision
from clubs.locking import changing
from clubs.models import Championship, Contest, Event, Events, Knockout, Member, Season
from clubs.seasons.planning import require_free_name
from clubs.seasons.results import end_after_last_week
from common.codes import new_secret
from common.errors import Conflict, NotFound
from common.text import TITLE_LENGTH
from courses import changes
from courses.competitions import clean_title
from courses.models import Competition

RENAMED = log.Action("contest_renamed", gettext_lazy("%(actor)s renamed %(before)s to %(name)s"))
DELETED = log.Action("contest_deleted", gettext_lazy("%(actor)s deleted %(name)s"))
PUBLISHED = log.Action("published", gettext_lazy("%(actor)s gave %(name)s a public link"))
UNPUBLISHED = log.Action(
    "unpublished", gettext_lazy("%(actor)s switched off the public link of %(name)s")
)

_NEVER_CUT = TITLE_LENGTH - 20


def rename(organiser: Member, contest: Contest, name: str) -> None:
    """Closed or not. Weeks and rounds that were named after it follow."""
    name = clean_title(name)
    with changing(organiser.club, contest):
        if (before := contest.name) == name:
            return
        if isinstance(contest, Event):
            _rename_events({contest: name})
        else:
            contest.name = name
            if isinstance(contest, Season):
                require_free_name(contest)
            contest.save(update_fields=["name"])
            names = {}
            for event in contest.events.in_order():
                # A long name was cut short to make room for its ending.
                stem = commonprefix([before, event.name])  # noqa: RUF071
                if (event.week or event.round_number) and stem.startswith(before[:_NEVER_CUT]):
                    ending = event.name.removeprefix(stem)
                    names[event] = name[: TITLE_LENGTH - len(ending)] + ending
            _rename_events(names)
        RENAMED.record(organiser, before=before, name=name)


def delete(organiser: Member, contest: Contest) -> None:
    """A run's weeks or rounds go too. Single events that counted towards it stay."""
    with changing(organiser.club):
        try:
            contest.refresh_from_db()
        except ObjectDoesNotExist:
            return  # a second tap
        if refusal := why_it_stays(contest):
            raise refusal
        own = _events(contest)
        own = own.exclude(week=None) if isinstance(contest, Season) else own
        competitions = list(own.values_list("competition", flat=True))
        DELETED.record(organiser, name=contest.name)
        own.delete()
        if not isinstance(contest, Event):
            contest.delete()
        elif contest.season:
            end_after_last_week(contest.season)
        Competition.objects.filter(pk__in=competitions).delete()
        changes.announce(*competitions)


def why_it_stays(contest: Contest) -> Conflict | None:
    if _events(contest).started().exists():
        return Conflict("started", _("Someone has started, so this can no longer be deleted."))
    if isinstance(contest, Event):
        if contest.round_of or contest.week:
            return Conflict("part", _("A week or a round cannot be deleted on its own."))
        if contest.result_stored and contest.counts_towards:
            return Conflict("closed", _("This event has closed, and its result stands."))
    return None


def deletable(contest: Contest) -> bool:
    return why_it_stays(contest) is None


def _events(contest: Contest) -> Events:
    if isinstance(contest, Event):
        return Event.objects.filter(pk=contest.pk)
    return contest.events.all()


def publish(organiser: Member, contest: Contest, *, on: bool) -> None:
    """A link that was switched off never works again."""
    with changing(organiser.club, contest):
        if on != bool(contest.public):
            contest.public = new_secret() if on else None
            contest.save(update_fields=["public"])
            (PUBLISHED if on else UNPUBLISHED).record(organiser, name=contest.name)


def published(secret: str) -> Contest:
    contest: Contest | None
    for model in (Event, Season, Championship, Knockout):
        if contest := model.objects.select_related("club").filter(public=secret).first():
            return contest
    raise NotFound(_("These results are not public, or no longer are."))


def _rename_events(names: dict[Event, str]) -> None:
    for event, name in names.items():
        event.competition.name = name
    Competition.objects.bulk_update([event.competition for event in names], ["name"])
    announce_revision(*names)
