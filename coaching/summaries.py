"""Keeping each card's totals and blunders once its holes have been analysed."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from django.db import transaction
from django.db.models import Exists

from analysis.jobs import VERSIONS
from analysis.queue import Asker
from coaching.holes import Hole, analysed, holes_of
from coaching.models import Blunder, Summary
from common.personal import Merge
from courses.models import Scorecard, Scorecards
from golfengine.solver.expected.lines import BLUNDER
from golfengine.solver.expected.reasons import Kind
from players.models import Player

# As many rounds as one asker may have in the queue.
CARDS_AT_A_TIME = 4


def lacking(cards: Scorecards) -> Scorecards:
    return cards.exclude(hole_scores="").filter(~Exists(Summary.objects.of_the_card()))


def catch_up(cards: Scorecards, asker: Asker) -> bool:
    """Sum up the first few `cards` that need it, or ask for their holes. True if none is left."""
    waiting = list(lacking(cards).select_related("competition__course")[: CARDS_AT_A_TIME + 1])
    played = {card: holes_of(card) for card in waiting[:CARDS_AT_A_TIME]}
    holes = iter(analysed([hole for nine in played.values() for hole in nine], asker))
    kept = [keep(card, list(islice(holes, len(nine)))) for card, nine in played.items()]
    return sum(kept) == len(waiting)


def keep(card: Scorecard, holes: Sequence[Hole]) -> bool:
    """False if a hole has yet to be analysed."""
    analyses = [hole.analysis for hole in holes if hole.analysis]
    if len(analyses) < len(card.scores):
        return False
    moments = [moment for hole in holes for moment in hole.moments]
    summary = Summary(
        card=card,
        version=VERSIONS["analysis"],
        hole_scores=card.hole_scores,
        saw_stock=any(hole.took_back_a_turn for hole in holes) or played_before(card),
        lost=sum(each.lost for each in analyses),
        luck=sum(each.luck for each in analyses),
        variance=sum(each.variance for each in analyses),
        lost_to={kind: round(loss, 2) for kind, loss in lost_to(holes).items()},
    )
    # Picking up is a choice to stop, with no move to find.
    blunders = [
        Blunder(card=card, hole=each.hole.number, at=each.at, loss=each.move.loss)
        for each in moments
        if each.move.loss >= BLUNDER and each.move.move in each.move.losses
    ]
    changing = [field.name for field in Summary._meta.fields if not field.primary_key]
    with transaction.atomic():
        Summary.objects.bulk_create(
            [summary], update_conflicts=True, unique_fields=["card"], update_fields=changing
        )
        Blunder.objects.bulk_create(blunders, ignore_conflicts=True)
    return True


def lost_to(holes: Sequence[Hole]) -> dict[Kind, float]:
    """Strokes lost, by the kind of reason."""
    costs: dict[Kind, float] = defaultdict(float)
    for move in (moment.move for hole in holes for moment in hole.moments):
        if move.reason:
            costs[move.reason.kind] += move.loss
    return costs


def played_before(card: Scorecard) -> bool:
    """Whether an earlier round on this course showed its player the stock."""
    earlier = card.competition.cards.filter(player=card.player_id, pk__lt=card.pk).exclude(log="")
    return not card.ranked and earlier.exists()


def forget_repeats(moved: object, merge: Merge[Player]) -> None:
    """A round may have turned out to be a repeat, so these are summed up again."""
    Summary.objects.filter(card__player=merge.kept, card__ranked=False, saw_stock=False).delete()
