"""A scorecard's life apart from its moves: starting, withdrawing and the close."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Max, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from common import limits
from common.errors import Conflict
from common.text import name_key
from courses import changes
from courses.models import Competition, Scorecard, Status
from golfengine import Round
from golfengine.ranking import countback_key
from golfengine.round import FINISH
from golfengine.scoring import HOLES, to_par
from players.accounts import hold
from players.models import Player

NAMELESS = "Former player"
SECOND_ATTEMPT = "A second attempt"


def start(competition: Competition, player: Player, name: str | None = None) -> Scorecard:
    """The player's unfinished round here, or else a new one."""
    settle(competition)
    with transaction.atomic():
        hold(player)
        competition = lock(competition)
        mine = competition.cards.filter(player=player)
        if unfinished := mine.filter(status=Status.PLAYING).order_by("-ranked", "id").first():
            return unfinished
        ranked = competition.live and not mine.filter(ranked=True).exists()
        if not ranked and (competition.secret or competition.kind == Competition.Kind.EVENT):
            raise why_not(competition)
        limits.NEW_ROUNDS.spend(player.pk)
        name = name or player.name
        namesakes = competition.cards.filter(name_key=name_key(name))
        latest = namesakes.aggregate(latest=Max("namesake"))["latest"] or 0
        if ranked:
            changes.announce(competition.pk)
        return competition.cards.create(
            player=player,
            entrant=player.pk,
            name=name,
            name_key=name_key(name),
            namesake=latest + 1 if ranked else 0,
            ranked=ranked,
            sort_key=sort_key(()),
        )


def lock(competition: Competition) -> Competition:
    """A fresh copy, held until the transaction ends. SQLite's transactions are exclusive anyway."""
    return Competition.objects.select_for_update(no_key=True).get(pk=competition.pk)


def tally(round_: Round) -> dict[str, Any]:
    """The stored figures that follow from a round's finished holes."""
    scores = round_.scores
    figures = {
        "hole_scores": " ".join(map(str, scores)),
        "total": sum(scores),
        "best_hole": min(scores, default=None),
        "cleared": sum(score <= 0 for score in scores),
        "longest_run": round_.longest_run,
        "sort_key": sort_key(scores),
    }
    return (figures | {"status": Status.FINISHED}) if round_.finished else figures


def sort_key(scores: Sequence[int]) -> int:
    """A finished card's countback, or another's score to par and holes left, as one number."""
    parts = countback_key(scores) if len(scores) == HOLES else (to_par(scores), -len(scores))
    key = 0
    for part in parts:
        key = key * 1000 + (part + 500)
    return key


def settle(competition: Competition) -> None:
    """End the cards that were live at the close. Any read may call this; only the first acts."""
    if competition.settled or not competition.closed:
        return
    with transaction.atomic():
        current = lock(competition)
        if current.closed and not current.settled:
            for card in current.cards.select_for_update().filter(
                ranked=True, status=Status.PLAYING
            ):
                _close(card)
            current.settled = True
            current.save(update_fields=["settled"])
            changes.announce(current.pk)
    competition.settled, competition.closes = current.settled, current.closes


def settle_for(player: Player) -> None:
    """Settle every closed competition in which the player still seems to be on the course."""
    live = player.cards.filter(status=Status.PLAYING, ranked=True).values("competition")
    for competition in Competition.objects.filter(pk__in=live, closes__lte=timezone.now()):
        settle(competition)


def withdraw(cards: QuerySet[Scorecard], note: str) -> None:
    """End whichever of `cards` are still being played."""
    live = still_open(cards).filter(status=Status.PLAYING)
    _announce(live)
    live.update(status=Status.WITHDRAWN, note=note, ended=timezone.now())


def relabel(cards: QuerySet[Scorecard], name: str) -> None:
    """Show a new name on the boards that have not closed."""
    key = name_key(name)
    cards = still_open(cards).filter(ranked=True)
    namesakes = Scorecard.objects.filter(competition=OuterRef("competition"), name_key=key)
    latest = Subquery(namesakes.order_by("-namesake").values("namesake")[:1])
    cards.exclude(name_key=key).update(name_key=key, namesake=Coalesce(latest, 0) + 1)
    cards.update(name=name)
    _announce(cards)


def hand_over(cards: QuerySet[Scorecard], player_id: int) -> None:
    """Give cards a new owner. A board that has closed keeps the entrant it published."""
    _announce(still_open(cards))
    still_open(cards).update(entrant=player_id)
    cards.update(player=player_id)


def unrank_seconds(cards: QuerySet[Scorecard]) -> list[int]:
    """`cards` turn out to be one person's: on each open board, only the first started stays."""
    firsts: dict[int, int] = {}
    ranked = still_open(cards).filter(ranked=True).order_by("started", "id")
    seconds = [
        card
        for card, competition in ranked.values_list("pk", "competition")
        if firsts.setdefault(competition, card) != card
    ]
    unranked = Scorecard.objects.filter(pk__in=seconds)
    _announce(unranked)
    # Where there is one attempt each, a second cannot go on as practice.
    withdraw(unranked.filter(competition__closes__isnull=False), SECOND_ATTEMPT)
    unranked.update(ranked=False)
    return seconds


def still_open(cards: QuerySet[Scorecard]) -> QuerySet[Scorecard]:
    return cards.exclude(competition__closes__lte=timezone.now())


def may_study(competition: Competition, player: Player | None) -> bool:
    """Whether the solver's results and other players' replays are open to this viewer."""
    if competition.closed:
        return True
    if competition.sealed or player is None:
        return False
    return competition.cards.filter(player=player, ranked=True, status=Status.FINISHED).exists()


def _close(card: Scorecard) -> None:
    round_ = card.replay()
    changed: dict[str, Any]
    if round_.hole == HOLES and round_.hand.position.over:
        changed = tally(round_.after(FINISH)) | {"log": card.log + FINISH}
    else:
        changed = {"status": Status.NO_RETURN, "note": f"Time ran out on hole {round_.hole}"}
    Scorecard.objects.filter(pk=card.pk).update(ended=card.competition.closes, **changed)


def _announce(cards: QuerySet[Scorecard]) -> None:
    changes.announce(*cards.values_list("competition", flat=True))


def why_not(competition: Competition) -> Conflict:
    if competition.cancelled:
        return Conflict("cancelled", "This event was cancelled.")
    if competition.upcoming:
        return Conflict("not_open", "This event has not opened yet.")
    if competition.closed:
        return Conflict("closed", "This event has closed.")
    return Conflict("one_attempt", "You have had your one attempt here.")
