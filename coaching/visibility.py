"""Whose rounds a player may open, replay and review."""

from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.access import memberships
from clubs.models import Event
from common.errors import Forbidden, NotFound
from common.prepared import query_time
from courses import cards, policies
from courses.models import Competition, Scorecard, Scorecards
from friends.groups.membership import group_mates
from players.models import Player

FRIENDS_LISTED = 12


def on_boards_open_to(player: Player) -> Scorecards:
    """Ranked cards on public boards, and on those of the player's clubs."""
    public = policies.where("competition", members_only=False)
    at_a_club = Q(competition__event__club__in=memberships(player).values("club"))
    return Scorecard.objects.filter(public | at_a_club, ranked=True, hidden=False)


def find_card(player: Player, card_id: int) -> Scorecard:
    card = _load(card_id)
    if not may_open(player, card):
        raise _not_open()
    return card


def may_open(player: Player, card: Scorecard) -> bool:
    if card.player_id == player.pk:
        return True
    on_a_board = on_boards_open_to(player).filter(pk=card.pk)
    return cards.may_study(card.competition, player) and on_a_board.exists()


def reviewable_card(player: Player, card_id: int) -> Scorecard:
    """The player's own, or any card in a closed event that they organise."""
    card = _load(card_id)
    if card.player_id != player.pk and not organised_event(player, card):
        if may_open(player, card):
            raise NotFound(_("A review is for its own player, and for a club event’s organisers."))
        raise _not_open()
    if card.player_id != player.pk and not card.competition.closed:
        raise Forbidden("sealed", _("The cards and their reviews open when this event closes."))
    if _analysis_open(player, card.competition):
        return card
    if card.competition.shut:
        raise Forbidden("sealed", _("This course is sealed. Reviews open when it closes."))
    if card.competition.secret:
        raise Forbidden("sealed", _("That hole has not been finished."))
    raise Forbidden("not_finished", _("The review opens once you have finished your ranked round."))


def open_to_its_player(card: Scorecard) -> bool:
    """Whether there is a review to offer."""
    return bool(card.scores and card.player and _analysis_open(card.player, card.competition))


def own_reviewable(player: Player | int) -> Scorecards:
    """The player's finished and short rounds, but for those in a sealed event or course."""
    unsealed = Q(competition__sealed=False) | Q(competition__closes__lte=query_time())
    own = Scorecard.objects.filter(player=player).finished_or_short()
    return own.filter(unsealed | policies.where("competition", opens_as_played=True))


def organised_event(player: Player, card: Scorecard) -> Event | None:
    clubs = memberships(player).filter(organiser=True).values("club")
    events = Event.objects.filter(competition=card.competition_id, club__in=clubs)
    return events.select_related("club", "competition").first()


def replayable_card(player: Player, card_id: int, hole: int) -> tuple[Scorecard, int]:
    """The card, and how many of its holes this player may replay."""
    card = _load(card_id)
    competition, finished = card.competition, len(card.scores)
    if card.player_id == player.pk:
        if competition.secret and not _analysis_open(player, competition):
            raise Forbidden("sealed", _("This course is sealed, so its replays are not open yet."))
        return card, finished
    if competition.closed and organised_event(player, card):
        return card, finished
    others, holes_open = _watchable(player, competition)
    if hole <= holes_open and others.filter(pk=card.pk).exists():
        return card, min(finished, holes_open)
    if may_open(player, card):
        raise NotFound(_("This player keeps their replays to themselves."))
    raise _not_open()


def may_see_losses(player: Player, card: Scorecard) -> bool:
    """For a card that they may replay. On an open course, it would be coaching mid-round."""
    return _analysis_open(player, card.competition)


def friends_cards(player: Player, card: Scorecard, hole: int) -> list[Scorecard]:
    """Other replays of this hole: the player's own first, then group mates', then the field's."""
    others, holes_open = _watchable(player, card.competition)
    near = Q(player=player) | Q(player__in=group_mates(player.pk))
    others = others.exclude(pk=card.pk).exclude(hole_scores="").defer("log")
    others = others.order_by("status", "sort_key") if hole <= holes_open else others.none()
    found = sorted(others.filter(near)[:50], key=lambda other: other.player_id != player.pk)
    if not card.competition.policy.group_mates_only:
        found += others.exclude(near)[:FRIENDS_LISTED]
    return [other for other in found if len(other.scores) >= hole][:FRIENDS_LISTED]


def _watchable(player: Player, competition: Competition) -> tuple[Scorecards, int]:
    """The cards that the player may replay here, up to which hole."""
    allowed = Q(player=player) | Q(player=None) | Q(player__watchable=True)
    others = on_boards_open_to(player).filter(allowed, competition=competition)
    if competition.closed:
        return others, competition.holes
    own = competition.cards.filter(player=player, ranked=True).defer("log").first()
    if own is None or competition.shut:
        return others.none(), 0
    if competition.policy.group_mates_only:
        others = others.filter(Q(player=player) | Q(player__in=group_mates(player.pk)))
    return others, len(own.scores)


def _analysis_open(player: Player, competition: Competition) -> bool:
    """The analysis uses only cards that were seen, so a daily hole has it once finished."""
    if competition.secret and competition.policy.opens_as_played:
        return competition.cards.filter(player=player).exclude(hole_scores="").exists()
    return cards.may_study(competition, player)


def _load(card_id: int) -> Scorecard:
    card = Scorecard.objects.select_related("competition__course").filter(pk=card_id).first()
    if card is None:
        raise _not_open()
    return card


def _not_open() -> NotFound:
    return NotFound(
        _(
            "There is no round here that you can open. Other players’ rounds open once you have "
            "finished yours, or at the close if the course is sealed."
        )
    )
