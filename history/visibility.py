"""Whose rounds a player may open."""

from django.db.models import Q

from clubs.access import memberships
from common.errors import Forbidden, NotFound
from courses import cards, closing
from courses.models import Competition, Scorecard, Scorecards
from players.models import Player

_NOT_OPEN = "There is no round here that you can open. Other players’ open once you have finished."


def on_boards_open_to(player: Player) -> Scorecards:
    """Ranked cards on public boards, and on those of the player's clubs."""
    public = ~Q(competition__kind=Competition.Kind.EVENT)
    at_a_club = Q(competition__event__club__in=memberships(player).values("club"))
    return Scorecard.objects.filter(public | at_a_club, ranked=True, hidden=False)


def owned_card(player: Player, card_id: int) -> Scorecard:
    card = find_card(player, card_id)
    if card.player_id != player.pk:
        raise NotFound(_NOT_OPEN)
    return card


def find_card(player: Player, card_id: int) -> Scorecard:
    card = Scorecard.objects.select_related("competition__course").filter(pk=card_id).first()
    if card is None or not _may_open(player, card):
        raise NotFound(_NOT_OPEN)
    if card.playing and card.competition.closed:
        closing.settle(card.competition)
        card = Scorecard.objects.select_related("competition__course").get(pk=card_id)
    return card


def require_unsealed(card: Scorecard) -> None:
    if card.competition.secret:
        raise Forbidden("sealed", "This course is sealed. Replays open when it closes.")


def _may_open(player: Player, card: Scorecard) -> bool:
    if card.player_id == player.pk:
        return True
    on_a_board = on_boards_open_to(player).filter(pk=card.pk)
    return cards.may_study(card.competition, player) and on_a_board.exists()
