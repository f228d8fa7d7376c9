"""Whose a card is, and the name that it shows."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from common.text import isolate, name_key
from courses.cards import announce, withdraw
from courses.models import Note, Scorecard, Scorecards
from golfengine import Round
from golfengine.game.round import FINISH


def relabel(cards: Scorecards, name: str) -> None:
    """Show a new name on the boards that have not closed."""
    key = name_key(name)
    cards = cards.on_open_boards().filter(ranked=True)
    namesakes = Scorecard.objects.filter(competition=OuterRef("competition"), name_key=key)
    latest = Subquery(namesakes.order_by("-namesake").values("namesake")[:1])
    cards.exclude(name_key=key).update(name_key=key, namesake=Coalesce(latest, 0) + 1)
    cards.update(name=name)
    announce(cards)


def hand_over(cards: Scorecards, player_id: int) -> None:
    """Give cards a new owner. A board that has closed keeps the entrant it published."""
    announce(cards.on_open_boards())
    cards.on_open_boards().update(entrant=player_id)
    cards.update(player=player_id)


class Outcome(Enum):
    DROPPED = auto()
    UNRANKED = auto()
    UNRANKED_AND_WITHDRAWN = auto()
    WITHDRAWN = auto()


@dataclass(frozen=True)
class CardChange:
    """What becomes of a card when its player turns out to have another on the same board."""

    card: Scorecard
    outcome: Outcome

    @property
    def unranks(self) -> bool:
        return self.outcome in (Outcome.UNRANKED, Outcome.UNRANKED_AND_WITHDRAWN)

    @property
    def sentence(self) -> str:
        card = self.card
        if self.outcome is Outcome.DROPPED:
            text = _("%(course)s: %(name)s’s card has no move on it, and is dropped.")
        elif self.outcome is Outcome.WITHDRAWN:
            text = _(
                "%(course)s: %(name)s’s unfinished round is withdrawn, because the other "
                "round has seen the cards ahead."
            )
        elif self.outcome is Outcome.UNRANKED_AND_WITHDRAWN:
            text = _("%(course)s: %(name)s’s round was started later, and is withdrawn.")
        elif card.finished:
            text = _("%(course)s: %(name)s’s %(total)s was the later round, and no longer counts.")
        else:
            text = _("%(course)s: %(name)s’s round was started later, and no longer counts.")
        names = {"course": isolate(card.competition.title), "name": isolate(card.name)}
        return text % {**names, "total": card.total}


def plan_one_card_each(cards: Scorecards) -> list[CardChange]:
    """What it takes to leave one ranked card on each open board, if `cards` are one person's."""
    ranked = cards.on_open_boards().filter(ranked=True).select_related("competition__course")
    boards = groupby(ranked.order_by("competition", "started", "id"), lambda c: c.competition_id)
    return [change for _board, same in boards for change in _plan_board(list(same))]


def keep_one_card_each(cards: Scorecards) -> list[CardChange]:
    """Carry out that plan, as it stands now, and return it."""
    with transaction.atomic():
        # Locked, so that no move lands on a card between its being found empty and dropped.
        live = Scorecard.objects.filter(pk__in=cards.values("pk")).playing()
        list(live.select_for_update().order_by("pk").values_list("pk"))
        plan = plan_one_card_each(cards)
        for change in plan:
            card = Scorecard.objects.filter(pk=change.card.pk)
            announce(card)
            if change.outcome is Outcome.DROPPED:
                card.delete()
            if change.outcome in (Outcome.WITHDRAWN, Outcome.UNRANKED_AND_WITHDRAWN):
                withdraw(card, Note.SECOND_ATTEMPT)
            if change.unranks:
                card.update(ranked=False)
    return plan


def _plan_board(cards: list[Scorecard]) -> list[CardChange]:
    """`cards` are in the order that they were started."""
    played = [card for card in cards if card.log or card.scores] or cards[:1]
    first, *later = played
    plan = [CardChange(card, Outcome.DROPPED) for card in cards if card not in played]
    # Where there is one attempt each, a second cannot go on as practice.
    one_attempt = first.competition.closes is not None
    for card in later:
        ends = one_attempt and card.playing
        plan.append(CardChange(card, Outcome.UNRANKED_AND_WITHDRAWN if ends else Outcome.UNRANKED))
    if first.competition.sealed and first.playing and any(_seen(c) > _seen(first) for c in later):
        plan.append(CardChange(first, Outcome.WITHDRAWN))
    return plan


def _seen(card: Scorecard) -> tuple[int, int]:
    """How far a round has looked: holes finished, then the most cards turned on the next."""
    course = card.competition.course
    round_ = Round.start(course.deals, course.rules, card.competition.undo)
    done, finish, line = card.log.rpartition(FINISH)
    round_ = round_.after(done + finish)
    full = fewest = len(round_.hand.position.stock)
    for action in line:
        round_ = round_.after(action)
        fewest = min(fewest, len(round_.hand.position.stock))
    return len(card.scores), full - fewest
