"""What a merge of two members does to their entries, teams, divisions and draws.

Stored results stay as they are. Whatever is still running counts the two as one.
"""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.knockouts import advancing
from clubs.models import DivisionPlace, Entry, Knockout, Member, Seed, Team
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
    rulings = list(both.filter(disqualified=True, event__settled=False).order_by("id"))
    for change in owners.keep_one_card_each(Scorecard.objects.filter(entry__in=both)):
        merge.changes.append(change.sentence)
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
    played = Q(card__isnull=False, event__settled=True)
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


def merge_teams(places: object, merge: Merge[Member]) -> None:
    """The team that their card was started for, else the one that the kept record was in."""
    keep = merge.kept
    for team in merge.gone.teams.exclude(event__settled=True):
        team.players.remove(merge.gone)
        own = keep.teams.filter(event=team.event_id, season=team.season_id).first()
        if own is None or team.entries.filter(member=keep, card__ranked=True).exists():
            Team.players.through.objects.filter(team=own, member=keep).delete()
            team.players.add(keep)


def merge_divisions(places: QuerySet[DivisionPlace], merge: Merge[Member]) -> None:
    own = merge.kept.division_places.values("season")
    places.filter(season__ended=None).exclude(season__in=own).update(member=merge.kept)


def merge_seeds(seeds: QuerySet[Seed], merge: Merge[Member]) -> None:
    running = merge.kept.club.knockouts.filter(ended=None, pk__in=seeds.values("knockout"))
    for knockout in running.order_by("id"):
        seeds.filter(knockout=knockout).update(member=merge.kept)
        if _keep_one_seed(knockout, merge.kept):
            sentence = _(
                "%(knockout)s: if both are still in the draw, one of them gives a walkover."
            )
            merge.changes.append(sentence % {"knockout": isolate(knockout.name)})


def _keep_one_seed(knockout: Knockout, member: Member) -> bool:
    """The place that they are playing from carries on, else the higher. The rest give walkovers."""
    bracket = advancing.Bracket(knockout)
    latest = {
        seed: (index, match)
        for index, round_ in enumerate(bracket.rounds)
        for match in round_
        for seed in bracket.by_seed(match)
        if seed.member_id == member.pk and seed.out_from is None
    }
    alive = [seed for seed, (_index, match) in latest.items() if match.winner_id in (None, seed.pk)]
    playing = member.entries.filter(card__ranked=True, event__settled=False)
    playing_from = set(playing.values_list("seed", flat=True))
    for seed in sorted(alive, key=lambda seed: (seed.pk not in playing_from, seed.number))[1:]:
        seed.out_from = latest[seed][0] + 1
        seed.save(update_fields=["out_from"])
    advancing.advance(knockout)
    return len(alive) > 1
