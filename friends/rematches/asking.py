"""Asking for a rematch, and who has one waiting."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from common.errors import Forbidden
from common.prepared import Prepared, query_time
from common.text import TITLE_LENGTH, isolate, numbered
from courses import changes, competitions, policies
from courses.models import Competition, Competitions, Scorecard
from friends.rematches.models import Challenge
from inbox.kinds import Kind
from inbox.models import Message
from players.accounts import lock_player
from players.models import Player

WAITS_FOR = timedelta(days=14)


def may_ask(competition: Competition, player: Player) -> bool:
    """Someone taken off the board does not get to invite the rest of it."""
    mine = competition.cards.filter(player=player)
    return mine.finished().exists() and not mine.filter(hidden=True).exists()


def rematch(competition: Competition, player: Player, address: str) -> Competition:
    """New holes on the same terms: the same ones for everyone who asks."""
    with transaction.atomic():
        lock_player(player)
        last = competition.locked()
        if not may_ask(last, player):
            raise Forbidden("not_finished", _("A rematch is for those who finished this course."))
        if last.rematch:
            return last.rematch
        made = _on_the_terms_of(last, _next_name(last), player, address)
        last.rematch = made
        last.first_course = made.first_course = last.first_course or last.pk
        made.save(update_fields=["first_course"])
        last.save(update_fields=["rematch", "first_course"])
        changes.announce(last.pk)
        if last.policy.among_friends:
            others = last.cards.finished().filter(ranked=True, hidden=False).exclude(player=player)
            _tell(others.values_list("player", flat=True), made)
        return made


def challenge(player: Player, mine: Scorecard, theirs: Scorecard, address: str) -> Competition:
    """A rematch with one rival, after the meeting that these two cards are from."""
    last = mine.competition
    if last.policy.among_friends and theirs.finished and may_ask(last, player):
        return rematch(last, player, address)
    earlier, later = sorted([mine.pk, theirs.pk])
    pair = {"earlier_card_id": earlier, "later_card_id": later}
    with transaction.atomic():
        lock_player(player)
        last = last.locked()
        if asked := Challenge.objects.filter(**pair).first():
            return asked.course
        made = _on_the_terms_of(last, _fitted(_("Rematch: %(course)s"), last), player, address)
        Challenge.objects.create(course=made, **pair)
        _tell([theirs.player_id], made)
        return made


def waiting_for(player: Player) -> list[Competition]:
    """Recent rematches that the player has not started, newest first.

    Each was asked for by its `creator`, whose number among namesakes is `namesake`.
    """
    return list(_waiting_for(player).order_by("-id"))


@Prepared
def _rematches_of(player_id: int) -> QuerySet[Scorecard, Any]:
    """Played or not. Few people have any, so these are looked for first."""
    mine = Scorecard.objects.filter(player=player_id, ranked=True, hidden=False)
    finished = mine.finished().filter(policies.where("competition", among_friends=True))
    challenges = Challenge.objects.filter(Q(earlier_card__in=mine) | Q(later_card__in=mine))
    asked = finished.filter(competition__rematch__created__gt=query_time(WAITS_FOR))
    recent = challenges.filter(course__created__gt=query_time(WAITS_FOR))
    return asked.values_list("competition__rematch").union(recent.values_list("course"))


def _waiting_for(player: Player) -> Competitions:
    if not (asked := _rematches_of(player.pk)):
        return Competition.objects.none()
    started = player.cards.filter(competition=OuterRef("pk"))
    offered = Competition.objects.filter(~Exists(started), pk__in=asked)
    # Its maker can rename it, which would put a suspended player's words on a stranger's page.
    first = Competition.objects.filter(pk=OuterRef("first_course"), creator__is_active=False)
    offered = offered.exclude(creator__is_active=False).exclude(Exists(first))
    theirs = Scorecard.objects.filter(competition__rematch=OuterRef("pk"), ranked=True)
    number = theirs.filter(player=OuterRef("creator")).values("namesake")[:1]
    return offered.select_related("creator").annotate(namesake=Coalesce(Subquery(number), 1))


def _words(made: Competition, message: Message) -> tuple[str, str]:
    if made.creator is None or made.creator_id == message.player_id:
        return _("A rematch"), message.page
    name = numbered(made.creator.name, made.namesake)  # type: ignore[attr-defined]
    return _("%(name)s wants a rematch") % {"name": isolate(name)}, message.page


REMATCH = Kind[Competition](
    "rematch", _waiting_for, _words, person=lambda made, _message: made.creator_id
)


def _tell(players: Iterable[int | None], made: Competition) -> None:
    page, until = made.get_absolute_url(), made.created + WAITS_FOR
    REMATCH.send(players, made, page=page, to_play=made.pk, until=until)


def _on_the_terms_of(last: Competition, name: str, player: Player, address: str) -> Competition:
    return competitions.share_course(
        name,
        None,
        creator=player,
        address=address,
        rules=last.course.rule_set,
        undo=last.undo_policy,
        hints=last.hints,
        holes=last.holes,
        rival=last.rival,
    )


def _next_name(last: Competition) -> str:
    played = list(last.run().order_by("id"))
    return _fitted(_("Rematch %(number)s: %(course)s"), played[0], number=len(played))


def _fitted(name: str, first: Competition, **values: object) -> str:
    return (name % {"course": first.title, **values})[:TITLE_LENGTH]
