"""Who on a shared course has a name already. On the daily course strangers just share names."""

from common.text import name_key
from courses.models import Competition
from players.models import Player


def named(competition: Competition, name: str, besides: Player | None) -> Player | None:
    if not competition.policy.among_friends:
        return None
    if besides and competition.cards.filter(player=besides).exists():
        return None
    cards = competition.cards.filter(name_key=name_key(name), ranked=True, hidden=False)
    shown = cards.filter(player__is_active=True, player__name_hidden=False)
    card = shown.select_related("player").order_by("id").first()
    if card:
        return card.player
    maker = competition.creator
    is_maker = maker and maker.is_active and name_key(maker.name) == name_key(name)
    return maker if is_maker and maker != besides else None
