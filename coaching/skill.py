"""Strokes lost over many rounds: a player's level, and two friends side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from analysis.queue import Asker, Need
from coaching import summaries, visibility, wording
from coaching.models import Summary
from courses.models import Scorecard
from golfengine.scoring.par import HOLES
from golfengine.solver.expected.reasons import Kind
from players.models import Player

LEVEL_ROUNDS = 10
# Older rounds are shown if they have been analysed, but are not sent to be.
ANALYSED_ROUNDS = 20
KINDS_SHOWN = 3

# Each title is for fewer strokes lost a round than its figure.
_LEVELS = (
    (5, pgettext_lazy("level", "Master")),
    (12, pgettext_lazy("level", "Expert")),
    (22, pgettext_lazy("level", "Strong player")),
    (35, pgettext_lazy("level", "Club player")),
    (50, pgettext_lazy("level", "Improver")),
    (float("inf"), pgettext_lazy("level", "Beginner")),
)


@dataclass(frozen=True)
class Skill:
    """`rounds` are oldest first. `left_out` counts those whose player had seen the stock."""

    rounds: list[tuple[Scorecard, Summary]]
    left_out: int
    waiting: bool

    @property
    def recent(self) -> list[Summary]:
        return [summary for _, summary in self.rounds[-LEVEL_ROUNDS:]]

    @property
    def lost(self) -> float:
        return round(over_nine(self.recent), 1)

    @property
    def level(self) -> StrOrPromise:
        return next(title for below, title in _LEVELS if self.lost < below)

    @property
    def next_level(self) -> tuple[float, StrOrPromise] | None:
        return next((level for level in reversed(_LEVELS) if level[0] <= self.lost), None)

    @property
    def kinds(self) -> list[tuple[StrOrPromise, float]]:
        """The costliest kinds of mistake, in strokes for nine holes."""
        totals: Counter[str] = Counter()
        for summary in self.recent:
            totals.update(summary.lost_to)
        return [
            (wording.KINDS[Kind(kind)], total / _nines(self.recent))
            for kind, total in totals.most_common(KINDS_SHOWN)
        ]


@dataclass(frozen=True)
class Comparison:
    """Means for nine holes, over the `rounds` that both finished unseen, as (mine, theirs)."""

    rounds: int
    lost: tuple[float, float]
    luck: tuple[float, float]

    @property
    def played_better(self) -> int:
        return _lower(*self.lost)

    @property
    def luckier(self) -> int:
        return _lower(*self.luck)


def skill_of(player: Player, cards: Sequence[Scorecard]) -> Skill:
    """Over some of the player's finished rounds, given oldest first."""
    shown = visibility.own_reviewable(player).filter(pk__in=[card.pk for card in cards])
    latest = shown.filter(pk__in=[card.pk for card in cards[-ANALYSED_ROUNDS:]]).order_by("-id")
    done = summaries.catch_up(latest, Asker(player.pk, Need.SOON))
    kept = Summary.objects.current().filter(card__in=shown).in_bulk()
    rounds = [(card, kept[card.pk]) for card in cards if card.pk in kept]
    unseen = [(card, summary) for card, summary in rounds if not summary.saw_stock]
    return Skill(unseen, len(rounds) - len(unseen), waiting=not done)


def compare(
    player: Player, pairs: Sequence[tuple[Scorecard, Scorecard]]
) -> tuple[Comparison | None, bool]:
    """From pairs of the player's card and a friend's, newest first; and whether more is coming."""
    mine = set(visibility.own_reviewable(player).values_list("pk", flat=True))
    both = [(a.pk, b.pk) for a, b in pairs if a.pk in mine and a.finished and b.finished][
        :LEVEL_ROUNDS
    ]
    cards = Scorecard.objects.filter(pk__in=[card for pair in both for card in pair])
    done = summaries.catch_up(cards.order_by("-competition"), Asker(player.pk, Need.SOON))
    kept = Summary.objects.of_skill().filter(card__in=cards).in_bulk()
    rounds = [(kept[a], kept[b]) for a, b in both if a in kept and b in kept]
    if not rounds:
        return None, not done
    own, theirs = zip(*rounds, strict=True)
    lost = over_nine(own), over_nine(theirs)
    luck = sum(a.luck for a in own) / _nines(own), sum(b.luck for b in theirs) / _nines(theirs)
    return Comparison(len(rounds), lost, luck), not done


def over_nine(rounds: Sequence[Summary]) -> float:
    """Strokes lost for nine holes. Every hole weighs the same, whatever its round's length."""
    return sum(summary.lost for summary in rounds) / _nines(rounds)


def _nines(rounds: Sequence[Summary]) -> float:
    return sum(summary.holes for summary in rounds) / HOLES


def _lower(mine: float, theirs: float) -> int:
    """-1 for mine, 1 for theirs, and 0 within a stroke, which the estimates cannot tell apart."""
    return 0 if abs(mine - theirs) < 1 else -1 if mine < theirs else 1
