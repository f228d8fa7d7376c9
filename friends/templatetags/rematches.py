"""What a course's page and its cards show of a rematch."""

from typing import Any

from django import template

from common.text import numbered
from courses.models import Competition
from friends.rematches import asking, running_score
from players.visitors import visitor

register = template.Library()
register.filter(numbered)


@register.inclusion_tag("rematches/offer.html", takes_context=True)
def rematch_offer(context: template.RequestContext, competition: Competition) -> dict[str, Any]:
    """Not on the daily course, whose players are strangers to each other."""
    player = visitor(context.request)
    if not (competition.policy.among_friends and player and asking.may_ask(competition, player)):
        return {}
    made = competition.rematch
    others = competition.cards.filter(ranked=True).exclude(player=player)
    return {
        "competition": competition,
        "asker": made and made.creator_id and others.filter(player=made.creator_id).first(),
        "mine": made and made.cards.filter(player=player, ranked=True).first(),
    }


@register.inclusion_tag("rematches/running_score.html")
def rematch_score(competition: Competition) -> dict[str, Any]:
    if not competition.policy.among_friends:
        return {}
    wins = running_score.wins(competition)
    return {"shared": True, "table": wins if len(wins) > 1 else []}
