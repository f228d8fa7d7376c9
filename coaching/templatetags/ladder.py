"""What other pages show of the computer rivals."""

from itertools import zip_longest
from typing import Any

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _

from coaching.ladder import climbing, opponents
from courses.models import Scorecard, rival_label
from golfengine.solver.rivals import RIVALS
from players.forms import NameForm
from players.visitors import visitor

register = template.Library()


@register.inclusion_tag("coaching/ladder/_next.html", takes_context=True)
def ladder(context: template.RequestContext, form: NameForm | None = None) -> dict[str, Any]:
    """The next rival, one tap away. `form` is the one that the ladder's own page was sent."""
    player = visitor(context.request)
    rung = climbing.ladder_of(player).next
    return {
        "rung": rung,
        "player": player,
        "unfinished": player and climbing.unfinished(player, rung.level),
        "form": form or NameForm(context.request, bound=False),
        "links_to_all": form is None,
    }


@register.simple_tag
def computer_at(card: Scorecard) -> dict[str, Any] | None:
    """For coaching/computer.js."""
    if not (level := opponents.level_beside(card)):
        return None
    return {
        "name": _(RIVALS[level].name),
        "label": rival_label(level),
        "api": reverse("api:get_rival", args=[card.pk]),
        "card": opponents.rival_card(card, level).model_dump(),
    }


@register.inclusion_tag("coaching/ladder/_result.html")
def computer_result(card: Scorecard) -> dict[str, Any]:
    """For the card's own player."""
    if not (card.scores and (level := opponents.level_beside(card))):
        return {}
    theirs = opponents.rival_card(card, level)
    decided = (card.finished or card.short) and theirs.ready
    standing = climbing.ladder_of(card.player) if decided and card.competition.rival else None
    return {
        "card": card,
        "label": rival_label(level),
        "ready": theirs.ready,
        "holes": [score for _hole, score in zip_longest(card.competition.deals, theirs.scores)],
        "total": sum(theirs.scores) if theirs.scores else "",
        "verdict": _verdict(card.scores, theirs.scores, rival_label(level)) if decided else "",
        "beaten": standing and standing.rungs[level - 1],
        "next": standing and standing.next,
    }


def _verdict(mine: list[int], theirs: list[int], name: str) -> str:
    margin, strokes = climbing.margin(mine, theirs), abs(sum(mine) - sum(theirs))
    if not margin:
        words = _("You tied with %(name)s.")
    elif strokes:
        words = (
            _("You beat %(name)s by %(strokes)s.")
            if margin < 0
            else _("%(name)s won by %(strokes)s.")
        )
    elif margin < 0:
        words = _("You beat %(name)s with the better finish.")
    else:
        words = _("%(name)s won with the better finish.")
    return words % {"name": name, "strokes": strokes}
