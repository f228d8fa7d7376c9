"""Who may use a club's tablets, and the rounds that they play there."""

from collections.abc import Collection

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from clubs.events import entries
from clubs.locking import changing
from clubs.members.cards import gather_cards
from clubs.models import Club, Entry, Event, Events, Member
from clubs.models.members import Members
from common.errors import NotFound
from courses.models import Scorecard
from players import accounts


def _allowed(members: Members) -> Members:
    without_a_device = ~Q(pk__in=members.with_a_device())
    allowed = members.active().filter(without_a_device | Q(tablet_pass__isnull=False))
    return allowed.exclude(player__is_active=False)


def listed(club: Club) -> Members:
    return _allowed(club.active_members)


def find_member(club: Club, which: Q) -> Member:
    if member := listed(club).filter(which).select_related("player").first():
        return member
    raise NotFound(_("That name is not on this tablet’s list. An organiser can add it."))


def open_events(club: Club) -> Events:
    events = club.events.live().select_related("competition__course")
    return events.order_by("competition__closes", "id")


def find_event(club: Club, code: str) -> Event:
    events = club.events.select_related("competition__course")
    if code.isprintable() and (event := events.filter(competition__code=code.lower()).first()):
        return event
    raise NotFound(_("This club has no such event."))


def start(member: Member, event: Event) -> Scorecard:
    """The member's one attempt, wherever it was begun."""
    owner = member.player_id
    with changing(event.club, member, player=member.player):
        if member.player_id == owner:
            find_member(event.club, Q(pk=member.pk))
            if owner is None:
                _hold_place(member)
            card = entries.start(member, event)
            event.entries.filter(card=card).update(on_tablet=True)
            return card
    # The place changed hands meanwhile, and a player must be locked before their club.
    return start(member, event)


def rounds(cards: Collection[int]) -> QuerySet[Entry]:
    """Those among `cards` that a tablet of their club may open."""
    members = _allowed(Member.objects.filter(entries__card__in=cards))
    marked = Entry.objects.filter(card__in=cards, on_tablet=True)
    return marked.filter(member__in=members, card__player=F("member__player"))


def _hold_place(member: Member) -> None:
    """A guest whom no device can sign in as owns their cards until their slip is used."""
    member.player, member.shut_out = accounts.new_guest(member.name, member.entrant), True
    member.save(update_fields=["player", "shut_out"])
    gather_cards(member)
