"""Whose a card is, and the name that it shows."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from django.db.models import Case, Count, Exists, IntegerField, OuterRef, Q, Subquery, When
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from common import bulk
from common.languages.formats import date_text
from common.personal import Merge
from common.text import isolate, name_key
from courses.cards import announce, withdraw
from courses.models import Competition, Competitions, Note, Scorecard, Scorecards
from golfengine.game.round import FINISH
from players.models import Player


def relabel(cards: Scorecards, name: str) -> None:
    """Show a new name on the boards that have not closed."""
    cards = cards.on_open_boards().filter(ranked=True)
    _set_key(cards, name)
    cards.exclude(name=name).update(name=name)
    announce(cards)


def rekey(cards: Scorecards, stand_in: str) -> None:
    """A hidden card keeps its key, and so its number among namesakes."""
    for name in set(cards.values_list("name", flat=True)) - {"", stand_in}:
        _set_key(cards.filter(name=name), name)


def _set_key(cards: Scorecards, name: str) -> None:
    key = name_key(name)
    # One number serves a player through a run of rematches.
    own_board = Competition.objects.filter(pk=OuterRef(OuterRef("competition")))
    in_the_run = Q(competition__first_course=Subquery(own_board.values("first_course")))
    # Apart, since with an OR PostgreSQL reads every course for each card.
    for alone, beside in ((True, Q(competition=OuterRef("competition"))), (False, in_the_run)):
        namesakes = Scorecard.objects.filter(beside, name_key=key).order_by("-namesake")
        theirs = namesakes.filter(ranked=True, player=OuterRef("player"))
        own, latest = (Subquery(each.values("namesake")[:1]) for each in (theirs, namesakes))
        number = Case(
            When(ranked=True, then=Coalesce(own, latest + 1, 1)),
            default=0,
            output_field=IntegerField(),
        )
        those = cards.filter(competition__first_course__isnull=alone).exclude(name_key=key)
        those.update(name=name, name_key=key, namesake=number)


def merge_cards(cards: Scorecards, merge: Merge[Player]) -> None:
    plan = keep_one_card_each(cards | merge.kept.cards.all())
    merge.changes.extend(change.sentence(merge.gone) for change in plan)
    relabel(cards.outside_clubs(), merge.kept.name)
    hand_over(cards, merge.kept.pk)


def delete_cards(cards: Scorecards, player: Player) -> None:
    """Ranked cards stay on their boards, so that nobody else's position moves."""
    withdraw(cards, "")
    bulk.delete(cards.outside_clubs().filter(ranked=False))
    cards.update(player=None)


def delete_courses(made: Competitions, player: Player) -> None:
    """Those that someone else has started stay."""
    others = Scorecard.objects.filter(competition__in=made).exclude(player=player)
    made.filter(pk__in=others.values("competition")).update(creator=None)
    bulk.delete(player.cards.filter(competition__in=made))
    bulk.delete(made)


def hand_over(cards: Scorecards, player_id: int) -> None:
    """Give cards a new owner. A board that has closed keeps the entrant it published."""
    announce(cards.on_open_boards())
    # A round of theirs that moved away with a lost phone's place still has them as its entrant.
    taken = Scorecard.objects.filter(competition=OuterRef("competition"), entrant=player_id)
    free = cards.on_open_boards().exclude(Exists(taken.filter(ranked=True)))
    free.update(entrant=player_id, player=player_id)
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

    def sentence(self, here: Player | None = None) -> str:
        """`here` is the guest whose device this is, when the reader is both players."""
        card = self.card
        if here is None:
            which = _("%(name)s’s round of %(when)s") % {
                "name": isolate(card.name),
                "when": date_text(timezone.localtime(card.started), "moment"),
            }
        else:
            which = _("this device’s round") if card.player_id == here.pk else _("your other round")
        if self.outcome is Outcome.DROPPED:
            text = _("%(course)s: %(round)s has no move on it, and is dropped.")
        elif self.outcome is Outcome.WITHDRAWN:
            text = _(
                "%(course)s: %(round)s is withdrawn, because the other has seen the cards ahead."
            )
        elif self.outcome is Outcome.UNRANKED_AND_WITHDRAWN:
            text = _("%(course)s: %(round)s was started later, and is withdrawn.")
        elif card.finished:
            text = _("%(course)s: %(round)s (%(total)s) was started later, and no longer counts.")
        else:
            text = _("%(course)s: %(round)s was started later, and no longer counts.")
        return text % {
            "course": isolate(card.competition.title),
            "round": which,
            "total": card.total,
        }


def keep_one_card_each(cards: Scorecards) -> list[CardChange]:
    """Leave one ranked card on each open board, `cards` being one person's. Use a transaction."""
    ranked = cards.on_open_boards().filter(ranked=True)
    twice = ranked.values("competition").annotate(cards=Count("pk", distinct=True))
    boards_twice = list(twice.filter(cards__gt=1).values_list("competition", flat=True))
    ranked = Scorecard.objects.filter(pk__in=ranked.filter(competition__in=boards_twice))
    # Locked, so that no move lands on a card between its being found empty and dropped.
    list(ranked.playing().select_for_update().order_by("pk").values_list("pk"))
    announce(ranked)
    in_order = ranked.select_related("competition__course").order_by("competition", "started", "id")
    boards = groupby(in_order, lambda card: card.competition_id)
    plan = [change for _board, same in boards for change in _plan_board(list(same))]

    def those(*outcomes: Outcome) -> Scorecards:
        return Scorecard.objects.filter(pk__in=[c.card.pk for c in plan if c.outcome in outcomes])

    those(Outcome.DROPPED).delete()
    withdraw(those(Outcome.WITHDRAWN, Outcome.UNRANKED_AND_WITHDRAWN), Note.SECOND_ATTEMPT)
    those(Outcome.UNRANKED, Outcome.UNRANKED_AND_WITHDRAWN).update(ranked=False)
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
    done, finish, line = card.log.rpartition(FINISH)
    round_ = card.competition.new_round().after(done + finish)
    full = fewest = len(round_.hand.position.stock)
    for action in line:
        round_ = round_.after(action)
        fewest = min(fewest, len(round_.hand.position.stock))
    return len(card.scores), full - fewest
