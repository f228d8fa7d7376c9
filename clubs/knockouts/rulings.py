"""Awarding a match."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.events.rulings import clean_reason
from clubs.knockouts import advancing
from clubs.locking import changing
from clubs.models import Entry, Knockout, Match, Member, Seed
from common.errors import Conflict, NotFound

AWARDED = log.Action(
    "match_awarded",
    gettext_lazy("%(actor)s awarded a match in %(event)s to %(member)s: %(reason)s"),
)


def find_match(knockout: Knockout, match_id: int) -> Match:
    matches = Match.objects.filter(event__knockout=knockout, pk=match_id)
    match = matches.exclude(first=None).exclude(second=None).first()
    if match is None:
        raise NotFound(_("This knockout has no such match."))
    return match


def awardable(bracket: advancing.Bracket) -> list[tuple[Match, list[Seed]]]:
    """Matches that are being played, or from which the next has not started."""
    return [
        (match, seeds)
        for index, round_ in enumerate(bracket.rounds)
        for match in round_
        if len(seeds := bracket.by_seed(match)) == 2 and not bracket.overtaken(index, match)
    ]


def left_standing(knockout: Knockout, entry: Entry) -> tuple[bool, Match | None]:
    """Whether this card's match stands whatever is ruled on the card.

    If so, and its player is still in the draw, also the match whose award would put them out.
    """
    bracket = advancing.Bracket(knockout)
    theirs = [
        (index, match)
        for index, round_ in enumerate(bracket.rounds)
        for match in round_
        if entry.seed_id and entry.seed_id in (match.first_id, match.second_id)
    ]
    if not any(m.event_id == entry.event_id and bracket.stands(at, m) for at, m in theirs):
        return False, None
    if any(match.result and match.winner_id != entry.seed_id for _at, match in theirs):
        return True, None
    open_to_award = dict(awardable(bracket))
    return True, next((match for _at, match in reversed(theirs) if match in open_to_award), None)


def award(organiser: Member, knockout: Knockout, match_id: int, winner: int, reason: str) -> None:
    """`winner` is a seed's id. It stands whatever the cards say, until it is awarded again."""
    reason = clean_reason(reason)
    with changing(organiser.club):
        match = find_match(knockout, match_id)
        seed = next((s for s in (match.first, match.second) if s and s.pk == winner), None)
        if seed is None:
            raise Conflict("not_in_match", _("That player is not in this match."), field="winner")
        if match not in dict(awardable(advancing.Bracket(knockout))):
            raise Conflict("match_stands", _("The next match has started, so this one stands."))
        match.winner, match.result = seed, advancing.AWARDED
        match.save(update_fields=["winner", "result"])
        if seed.member.active:
            # Someone restored to the club is back in the draw too.
            Seed.objects.filter(pk=seed.pk).update(out_from=None)
        AWARDED.record(organiser, member=seed.member, event=match.event, reason=reason)
        advancing.advance(knockout)
