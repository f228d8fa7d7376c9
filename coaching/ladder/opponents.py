"""Which computer a round is played beside, and how much of its card the player may see."""

from django.utils.translation import gettext as _
from ninja import Schema

from coaching.ladder import climbing
from common.errors import NotFound
from courses import rivals
from courses.models import Scorecard
from friends.groups.membership import group_mates


class RivalCard(Schema):
    """`scores` and `lines` cover the holes that the caller has finished. Ask again until `ready`.

    `score` is the rival's on the hole in hand, once the caller has no move left there.
    """

    level: int
    ready: bool
    scores: list[int]
    lines: list[str]
    score: int | None


def level_beside(card: Scorecard) -> int | None:
    """A match's rival. A daily's is the player's next at the tee, if no group mate went first."""
    competition = card.competition
    player = card.player if competition.policy.group_mates_only and card.ranked else None
    if competition.rival or not player:
        return competition.rival
    earlier = competition.cards.filter(ranked=True, pk__lt=card.pk)
    if earlier.filter(player__in=group_mates(player.pk)).exists():
        return None
    return climbing.ladder_of(player, card.started).next.level


def find_rival_card(card: Scorecard) -> RivalCard:
    if level := level_beside(card):
        return rival_card(card, level)
    raise NotFound(_("No computer plays beside this round."))


def rival_card(card: Scorecard, level: int) -> RivalCard:
    played, finished = rivals.holes(card.competition, level, card.player_id), len(card.scores)
    over = card.playing and card.replay().hand.position.over
    ready = len(played) >= finished + over
    return RivalCard(
        level=level,
        ready=ready,
        scores=[hole.score for hole in played[:finished]],
        lines=[hole.line for hole in played[:finished]],
        score=played[finished].score if over and ready else None,
    )
