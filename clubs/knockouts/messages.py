"""What the two players hear of a match: whom they meet, and who won."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Match, Member, Seed
from common.text import isolate
from inbox import kinds
from inbox.kinds import Kind
from inbox.models import Message
from players.models import Player

if TYPE_CHECKING:
    from clubs.knockouts.advancing import Bracket


def matches_of(reader: Player) -> QuerySet[Match]:
    """Those in which they have an opponent."""
    seeds = Seed.objects.filter(member__in=Member.objects.active().filter(player=reader))
    matches = Match.objects.filter(Q(first__in=seeds) | Q(second__in=seeds))
    paired = matches.filter(first__isnull=False, second__isnull=False)
    return paired.select_related("event__competition", "first__member", "second__member")


def _words(match: Match, message: Message) -> tuple[str, str]:
    mine, theirs = filter(None, (match.first, match.second))
    if mine.member.player_id != message.player_id:
        mine, theirs = theirs, mine
    if not match.result:
        text = _("%(event)s: you play %(name)s.")
    elif match.winner_id == mine.pk:
        text = _("%(event)s: you won your match against %(name)s.")
    elif match.winner_id:
        text = _("%(event)s: %(name)s won your match.")
    else:
        text = _("%(event)s: nobody won your match against %(name)s.")
    return text % {"event": isolate(match.event.name), "name": isolate(str(theirs))}, message.page


DRAWN = Kind[Match](
    "match", lambda reader: matches_of(reader).filter(result=""), _words, on_today=True
)
RESULT = Kind[Match](
    "match_result",
    lambda reader: matches_of(reader).exclude(result=""),
    _words,
    known_as=kinds.RESULT,
)


def tell(bracket: "Bracket", changed: Collection[Match]) -> None:
    """What was said of a match that has changed is taken back, and said afresh."""
    DRAWN.withdraw(*changed)
    RESULT.withdraw(*changed)
    letters, club, stale = [], bracket.knockout.club, timezone.now() - kinds.NEWS_FOR
    for event, round_ in zip(bracket.events, bracket.rounds, strict=True):
        page, closes = event.get_absolute_url(), event.competition.closes
        for match in round_:
            sides = [seed.member for seed in bracket.by_seed(match)]
            to = [member.player_id for member in sides if member.active and member.has_device]
            if len(sides) == 2 and not match.result:
                letters.append(DRAWN.letter(to, match, club, page=page))
            elif len(sides) == 2 and match in changed and closes and closes > stale:
                letters.append(RESULT.letter(to, match, club, page=page))
        # They need not play now, though they may.
        over = [match for match in round_ if match.result and match in changed]
        spared = [seed.member.player_id for match in over for seed in bracket.by_seed(match)]
        kinds.withdraw(Message.objects.filter(to_play=event.competition_id, player__in=spared))
    kinds.send(letters)
