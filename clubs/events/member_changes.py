"""What a merge of two members does to their entries.

Stored results stay as they are. Whatever is still running counts the two as one.
"""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.models import Entry, Member
from common.personal import Merge
from common.text import isolate
from courses import owners
from courses.models import Scorecard

SECOND_ATTEMPT = log.Action(
    "second_attempt",
    gettext_lazy("%(actor)s brought to light a second attempt by %(member)s in %(event)s"),
)


def merge_entries(entries: QuerySet[Entry], merge: Merge[Member]) -> None:
    """A second attempt stays on the board as withdrawn, since the first may have profited by it."""
    both = Entry.objects.filter(member__in=[merge.kept, merge.gone])
    rulings = list(both.filter(disqualified=True, event__result_stored=False).order_by("id"))
    for change in owners.keep_one_card_each(Scorecard.objects.filter(entry__in=both)):
        merge.changes.append(change.sentence())
        if change.unranks:
            event = change.card.competition.event
            SECOND_ATTEMPT.record(merge.actor, member=merge.kept, event=event)
    # A second name is no way round a disqualification.
    for ruling in rulings:
        clean = both.filter(event=ruling.event_id, disqualified=False)
        if clean.update(disqualified=True, disqualified_for=ruling.disqualified_for):
            sentence = _("%(event)s: the disqualification of one record applies to both.")
            merge.changes.append(sentence % {"event": isolate(ruling.event.name)})
    entries.update(member=merge.kept)


def merge_results(entries: QuerySet[Entry], merge: Merge[Member]) -> None:
    running = entries.filter(event__season__ended=None, event__championship__ended=None)
    played = Q(card__isnull=False, event__result_stored=True)
    twice = merge.kept.club.events.not_cancelled().filter(
        Q(pk__in=running.filter(played).values("event")),
        Q(pk__in=merge.kept.results.filter(played).values("event")),
    )
    for event in twice.in_order().select_related("season", "championship"):
        for run in filter(None, (event.season, event.championship)):
            sentence = _("%(name)s: only the card started first in %(event)s will count.")
            names = {"name": isolate(run.name), "event": isolate(event.name)}
            merge.changes.append(sentence % names)
    running.update(counts_for=merge.kept)
