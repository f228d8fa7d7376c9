"""What the head-to-head shows of skill and luck."""

from collections.abc import Sequence
from typing import Any

from django import template

from coaching import skill
from history.rivals import Match, label_now

register = template.Library()


@register.inclusion_tag("coaching/_comparison.html", takes_context=True)
def skill_and_luck(context: template.RequestContext, matches: Sequence[Match]) -> dict[str, Any]:
    comparison, waiting = skill.compare(context["user"], [match.cards for match in matches])
    name, ids = label_now(matches[0].theirs), [card.player_id for card in matches[0].cards]
    return {"comparison": comparison, "waiting": waiting, "name": name, "ids": ids}
