"""A member's one attempt at an event, and an organiser's rulings on it."""

from clubs.events import field
from clubs.handicaps import records
from clubs.locking import changing
from clubs.models import REASON_LENGTH, Entry, Event, Member, record
from common import text
from common.errors import Conflict, Forbidden, NotFound
from courses import cards, changes
from courses.models import Scorecard


def start(member: Member, event: Event) -> Scorecard:
    with changing(event.club, player=member.player):
        # Read again under the lock: a removal or a change of terms may have just landed.
        current = event.club.active_members.filter(pk=member.pk, player=member.player).first()
        if current is None or current.player is None:
            raise NotFound("You are no longer a member of this club.")
        event.refresh_from_db()
        entry = event.entries.filter(member=member, card__isnull=False).order_by("card").first()
        if entry and entry.card and entry.card.playing:
            return entry.card
        if entry or not event.competition.live:
            raise cards.why_not(event.competition)
        if member not in field.yet_to_play(event):
            message = "This round is for those who finished the earlier ones and made any cut."
            raise Conflict("not_qualified", message)
        if member in field.latecomers(event):
            message = "You joined after this event opened, so an organiser has to let you in."
            raise Forbidden("approval_needed", message)
        card = cards.start(event.competition, current.player, current.name)
        handicap = records.record_of(member, event.competition.course.rule_set).playing
        event.entries.create(member=member, counts_for=member, card=card, handicap=handicap)
        return card


def withdraw(member: Member, event: Event) -> None:
    with changing(event.club):
        cards.withdraw(event.competition.cards.filter(entry__member=member), "")


def admit(organiser: Member, event: Event, member_id: int | None) -> None:
    """Let one latecomer play, or with no `member_id` all who are waiting."""
    with changing(event.club):
        for member in field.latecomers(event):
            if member_id in (None, member.pk):
                event.admitted.add(member)
                record(organiser, "let in latecomer", member, event)


def disqualify(organiser: Member, event: Event, card_id: int, reason: str) -> None:
    """A card still being played may be finished, so that reinstating it loses nothing."""
    _rule(organiser, event, card_id, reason, out=True)


def reinstate(organiser: Member, event: Event, card_id: int, reason: str) -> None:
    _rule(organiser, event, card_id, reason, out=False)


def entry_with(event: Event, card_id: int) -> Entry:
    entry = event.entries.select_related("member", "card").filter(card=card_id).first()
    if entry is None:
        raise NotFound("This event has no such card.")
    return entry


def _rule(organiser: Member, event: Event, card_id: int, reason: str, *, out: bool) -> None:
    reason = text.clean(reason, "reason", REASON_LENGTH, "reason")
    with changing(event.club):
        entry = entry_with(event, card_id)
        if bool(entry.disqualified_for) == out:
            state = "already" if out else "not"
            raise Conflict("no_change", f"That card is {state} disqualified.")
        entry.disqualified_for = reason if out else ""
        entry.save(update_fields=["disqualified_for"])
        record(organiser, "disqualified" if out else "reinstated", entry.member, event, reason)
        changes.announce(event.competition_id)
