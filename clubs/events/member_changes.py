"""What merging or deleting a member does to their entries and results."""

from django.db.models import Q
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.knockouts import advancing
from clubs.models import Club, Entry, Knockout, Member, Placing, Seed, Team
from courses import owners
from courses.models import Scorecard
from players.models import Player

SECOND_ATTEMPT = log.Action(
    "second_attempt",
    gettext_lazy("%(actor)s brought to light a second attempt by %(member)s in %(event)s"),
)


def merge(actor: Member, keep: Member, duplicate: Member) -> None:
    """Stored results stay as they are. Whatever is still running counts the two as one."""
    _keep_one_card_each(actor, keep, duplicate)
    running = Q(event__season__ended=None, event__championship__ended=None)
    duplicate.results.filter(running).update(counts_for=keep)
    duplicate.entries.update(member=keep)
    _keep_one_team_each(keep, duplicate)
    places = duplicate.division_places.filter(season__ended=None)
    places.exclude(season__in=keep.division_places.values("season")).update(member=keep)
    for knockout in keep.club.knockouts.filter(ended=None, seeds__member=duplicate).distinct():
        duplicate.seeds.filter(knockout=knockout).update(member=keep)
        _keep_one_seed(knockout, keep)


def forget(club: Club, player: Player) -> None:
    """Results keep their places, under no name."""
    entries = Entry.objects.filter(event__club=club).filter(
        Q(member__player=player) | Q(entrant=player.pk) | Q(card__entrant=player.pk)
    )
    Scorecard.objects.filter(entry__in=entries).update(name="", name_key="")
    entries.update(name="", disqualified_for="")
    records = club.members.filter(
        Q(player=player) | Q(former_player=player) | Q(merged_into__player=player)
    )
    Placing.objects.filter(member__in=records).update(name="")
    Seed.objects.filter(member__in=records).update(name="")


def _keep_one_card_each(actor: Member, keep: Member, duplicate: Member) -> None:
    """A second attempt stays on the board as withdrawn, since the first may have profited by it."""
    both = Entry.objects.filter(member__in=[keep, duplicate])
    rulings = list(both.filter(disqualified=True, event__settled=False))
    for change in owners.keep_one_card_each(Scorecard.objects.filter(entry__in=both)):
        if change.unranks:
            SECOND_ATTEMPT.record(actor, member=keep, event=change.card.competition.event)
    # A second name is no way round a disqualification.
    for ruling in rulings:
        clean = both.filter(event=ruling.event_id, disqualified=False)
        clean.update(disqualified=True, disqualified_for=ruling.disqualified_for)


def _keep_one_team_each(keep: Member, duplicate: Member) -> None:
    """The team that their card was started for, else the one that `keep` was in."""
    for team in duplicate.teams.exclude(event__settled=True):
        team.players.remove(duplicate)
        own = keep.teams.filter(event=team.event_id, season=team.season_id).first()
        if own is None or team.entries.filter(member=keep, card__ranked=True).exists():
            Team.players.through.objects.filter(team=own, member=keep).delete()
            team.players.add(keep)


def _keep_one_seed(knockout: Knockout, member: Member) -> None:
    """The place that they are playing from carries on, else the higher. The rest give walkovers."""
    bracket = advancing.Bracket(knockout)
    latest = {
        seed: (index, match)
        for index, round_ in enumerate(bracket.rounds)
        for match in round_
        for seed in bracket.by_seed(match)
        if seed.member_id == member.pk and seed.out_from is None
    }
    alive = [seed for seed, (_, match) in latest.items() if match.winner_id in (None, seed.pk)]
    playing = member.entries.filter(card__ranked=True, event__settled=False)
    playing_from = set(playing.values_list("seed", flat=True))
    for seed in sorted(alive, key=lambda seed: (seed.pk not in playing_from, seed.number))[1:]:
        seed.out_from = latest[seed][0] + 1
        seed.save(update_fields=["out_from"])
    advancing.advance(knockout)
