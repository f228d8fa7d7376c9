"""What merging or deleting a member does to their entries and results."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from clubs.members import membership
from clubs.models import Club, Entry, Event, Member, record
from courses import owners
from courses.cards import NAMELESS
from players.models import Player


def merge(actor: Member, keep: Member, duplicate: Member) -> None:
    _strike_second_attempts(actor, keep, duplicate)
    duplicate.results.filter(event__in=_undecided(keep)).update(counts_for=keep)
    duplicate.entries.update(member=keep)


def forget(club: Club, player: Player) -> None:
    """Results keep their places, under no name."""
    entries = Entry.objects.filter(event__club=club).filter(
        Q(member__player=player) | Q(entrant=player.pk) | Q(card__entrant=player.pk)
    )
    entries.filter(card=None).update(name=NAMELESS)
    membership.cards_of(entries).update(name=NAMELESS, name_key="")
    entries.exclude(disqualified_for="").update(disqualified_for="Reason deleted")


def _undecided(member: Member) -> QuerySet[Event]:
    """The club's events, but for those of a season or a championship that is over."""
    events = member.club.events
    to_come = events.filter(competition__closes__gt=timezone.now(), competition__cancelled=False)
    return events.filter(
        Q(season=None) | Q(season__in=to_come.values("season")),
        Q(championship=None) | Q(championship__in=to_come.values("championship")),
    )


def _strike_second_attempts(actor: Member, keep: Member, duplicate: Member) -> None:
    """They stay on the board as withdrawn, since the first card may have profited by them."""
    both = Entry.objects.filter(member__in=[keep, duplicate])
    for second in both.filter(card__in=owners.unrank_seconds(membership.cards_of(both))):
        record(actor, "brought to light a second attempt by", keep, second.event)
        if second.disqualified_for:
            clean = both.filter(event=second.event, disqualified_for="")
            clean.update(disqualified_for=second.disqualified_for)
