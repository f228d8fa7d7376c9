"""A scorecard's life apart from its moves: starting and withdrawing."""

from collections import Counter

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Conflict
from common.limits import rates
from common.prepared import Prepared
from common.text import name_key
from courses import changes, closing
from courses.models import Competition, FormerOwner, Scorecard, Scorecards, Status
from courses.stored_scores import sort_key
from inbox import kinds
from inbox.models import Message
from players.accounts import lock_player
from players.models import Player

# Sent with the `player_id` as a ranked daily round starts, and after its third and ninth holes.
daily_progress = Signal()


def start(competition: Competition, player: Player, name: str | None = None) -> Scorecard:
    """The player's unfinished round here, or else a new one."""
    with transaction.atomic():
        lock_player(player)
        return start_locked(competition, player, name or player.name)


def start_locked(competition: Competition, player: Player, name: str) -> Scorecard:
    """For a transaction that has locked the player already."""
    competition = competition.locked()
    if competition.closed and not competition.close_done:
        closing.end_cards(competition)
    earlier = _unfinished_or_ranked(competition.pk, player.pk)
    for card in earlier:
        if card.playing and card.player_id == player.pk:
            card.competition = competition
            return card
    if competition.together and competition.upcoming:
        raise Conflict("not_started", _("This course has not started yet."))
    tried = earlier or (competition.day and _left_with_a_place(competition.pk, player.pk))
    ranked = competition.live and competition.policy.has_board and not tried
    if not ranked and (competition.secret or competition.policy.members_only):
        raise why_not(competition)
    rates.NEW_ROUNDS.spend(player.pk)
    if ranked:
        changes.announce(competition.pk)
    if invitations := _invitations(competition.pk, player.pk):
        kinds.withdraw(Message.objects.filter(pk__in=invitations))
    card = Scorecard.objects.create(
        competition=competition,
        player=player,
        entrant=player.pk,
        name=name,
        name_key=name_key(name),
        namesake=_namesake(competition, player, name) if ranked else 0,
        ranked=ranked,
        sort_key=sort_key(()),
    )
    if ranked and competition.day:
        daily_progress.send(Scorecard, player_id=player.pk)
    return card


@Prepared
def _unfinished_or_ranked(competition_id: int, player_id: int) -> Scorecards:
    mine = Q(player=player_id, competition=competition_id)
    # A round that has moved to a new phone with its place is still this entrant's attempt.
    moved = Q(competition=competition_id, entrant=player_id, ranked=True)
    found = Scorecard.objects.filter(mine & (Q(status=Status.PLAYING) | Q(ranked=True)) | moved)
    return found.order_by("-ranked", "id")


@Prepared
def _left_with_a_place(competition_id: int, player_id: int) -> QuerySet[FormerOwner, int]:
    theirs = FormerOwner.objects.filter(player=player_id, card__competition=competition_id)
    return theirs.values_list("pk", flat=True)


@Prepared
def _invitations(competition_id: int, player_id: int) -> QuerySet[Message, int]:
    messages = Message.objects.filter(player=player_id, to_play=competition_id)
    return messages.values_list("pk", flat=True)


def _namesake(competition: Competition, player: Player, name: str) -> int:
    if competition.first_course or _has_name(competition.pk, name_key(name)):
        return number_namesakes(competition, {player.pk: name})[player.pk]
    return 1


@Prepared
def _has_name(competition_id: int, key: str) -> QuerySet[Scorecard, int]:
    same = Scorecard.objects.filter(competition=competition_id, name_key=key)
    return same.values_list("pk", flat=True)[:1]


def number_namesakes(competition: Competition, names: dict[int, str]) -> dict[int, int]:
    """For players without a card here. Each keeps their number through a run of rematches."""
    keys = {player: name_key(name) for player, name in names.items()}
    run = competition.run() if competition.first_course else [competition]
    same = Scorecard.objects.filter(competition__in=run, name_key__in=keys.values())
    latest = Counter(dict(same.values_list("name_key").annotate(Max("namesake"))))
    earlier = same.filter(ranked=True, player__in=keys) if competition.first_course else same.none()
    numbers = {p: n for p, n in earlier.values_list("player", "namesake") if p}
    for player in sorted(keys.keys() - numbers):
        numbers[player] = latest[keys[player]] = latest[keys[player]] + 1
    return numbers


def withdraw(cards: Scorecards, note: str) -> None:
    """End whichever of `cards` are still being played."""
    live = cards.on_open_boards().playing()
    announce(live)
    live.update(status=Status.WITHDRAWN, note=note, ended=timezone.now())


def discard(card: Scorecard) -> None:
    if not Scorecard.objects.playing().filter(pk=card.pk, ranked=False).delete()[0]:
        raise Conflict("not_practice", _("Only an unfinished practice round can be discarded."))


def may_study(competition: Competition, player: Player | None) -> bool:
    """Whether the solver's results and other players' replays are open to this viewer."""
    if competition.closed:
        return True
    if competition.sealed or player is None:
        return False
    return (
        competition.cards.finished()
        .filter(player=player, ranked=competition.policy.has_board)
        .exists()
    )


def announce(cards: Scorecards) -> None:
    changes.announce(*cards.values_list("competition", flat=True))


def why_not(competition: Competition) -> Conflict:
    if competition.cancelled:
        return Conflict("cancelled", _("This event was cancelled."))
    if competition.upcoming:
        return Conflict("not_open", _("This event has not opened yet."))
    if competition.closed:
        return Conflict("closed", _("This event has closed."))
    return Conflict("one_attempt", _("You have had your one attempt here."))
