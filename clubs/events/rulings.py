"""Disqualifying a card, and reinstating it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log, settling
from clubs.locking import changing
from clubs.models import Entry, Event, Member
from clubs.models.events import REASON_LENGTH
from common import text
from common.errors import Conflict, NotFound

DISQUALIFIED = log.Action(
    "disqualified", gettext_lazy("%(actor)s disqualified %(member)s in %(event)s: %(reason)s")
)
REINSTATED = log.Action(
    "reinstated", gettext_lazy("%(actor)s reinstated %(member)s in %(event)s: %(reason)s")
)


def disqualify(organiser: Member, event: Event, card_id: int, reason: str) -> None:
    """A card still being played may be finished, so that reinstating it loses nothing."""
    _rule(organiser, event, card_id, reason, out=True)


def reinstate(organiser: Member, event: Event, card_id: int, reason: str) -> None:
    _rule(organiser, event, card_id, reason, out=False)


def entry_with(event: Event, card_id: int) -> Entry:
    entry = event.entries.select_related("member", "card").filter(card=card_id).first()
    if entry is None:
        raise NotFound(_("This event has no such card."))
    return entry


def clean_reason(reason: str) -> str:
    return text.clean(reason, "reason", REASON_LENGTH, "reason")


def _rule(organiser: Member, event: Event, card_id: int, reason: str, *, out: bool) -> None:
    reason = clean_reason(reason)
    with changing(event.club, event):
        entry = entry_with(event, card_id)
        if entry.disqualified and out:
            raise Conflict("no_change", _("That card is already disqualified."))
        if not (entry.disqualified or out):
            raise Conflict("no_change", _("That card is not disqualified."))
        entry.disqualified, entry.disqualified_for = out, reason if out else ""
        entry.save(update_fields=["disqualified", "disqualified_for"])
        action = DISQUALIFIED if out else REINSTATED
        action.record(organiser, member=entry.member, event=event, reason=reason)
        settling.after_ruling(event, entry)
