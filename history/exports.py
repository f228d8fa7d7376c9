"""A player's rounds as JSON and as spreadsheet rows, a few hundred in memory at a time."""

from collections.abc import Callable, Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from common import bulk, wording
from common.languages import ENGLISH
from common.personal import links
from courses.models import Scorecard
from golfengine.game.round import FINISH
from golfengine.scoring.par import HOLES
from players.models import Player


def rounds_json(player: Player) -> Iterator[str]:
    return _document({}, player, _summary)


def everything_json(player: Player) -> Iterator[str]:
    account = {
        name: getattr(player, name)
        for name in ("id", "name", "username", "email", "joined", "watchable")
    }
    head = {"exported": timezone.now(), "player": account, **links.export(player)}
    return _document(head, player, lambda card: _summary(card) | {"holes": _holes(card)})


def csv_rows(player: Player) -> Iterator[list[object]]:
    holes = [_("Hole %(number)s") % {"number": number} for number in range(1, HOLES + 1)]
    about = [_("Round"), _("Started (UTC)"), _("Course"), _("Rules")]
    about += [pgettext("the rule on taking moves back", "Undo"), _("Ranked"), _("Status")]
    yield [*about, *holes, _("Total"), _("To par"), _("Deals")]
    for card in _newest_first(player):
        competition = card.competition
        yield [
            card.pk,
            f"{card.started:%Y-%m-%d %H:%M:%S}",
            competition.title,
            _term(competition.course.rules),
            _term(competition.undo),
            _("yes") if card.ranked else _("no"),
            wording.status_letters(card.status),
            *[*card.scores, *[None] * HOLES][:HOLES],
            *([card.total, card.to_par] if card.finished else [None, None]),
            # All in one cell, since a spreadsheet rounds a lone number to 15 digits.
            " ".join(competition.public_deals or []),
        ]


def _term(code: str) -> str:
    """In English it stays the API's code, which scripts read."""
    return code if get_language() == ENGLISH else wording.title(code)


def _document(
    head: dict[str, Any], player: Player, describe: Callable[[Scorecard], dict[str, Any]]
) -> Iterator[str]:
    encode = DjangoJSONEncoder(ensure_ascii=False).encode
    yield encode(head | {"rounds": []}).removesuffix("]}")
    for index, card in enumerate(_newest_first(player)):
        yield f"{',' if index else ''}\n{encode(describe(card))}"
    yield "\n]}\n"


def _newest_first(player: Player) -> Iterator[Scorecard]:
    return bulk.newest_first(player.cards.select_related("competition__course"))


def _summary(card: Scorecard) -> dict[str, Any]:
    competition = card.competition
    return {
        "id": card.pk,
        "course": competition.code,
        "name": competition.api_name,
        "event": competition.policy.members_only,
        "rules": competition.course.rules,
        "undo": competition.undo,
        "deals": competition.public_deals,
        "ranked": card.ranked,
        "finished": card.finished,
        "status": card.status,
        "par": competition.par,
        "rival": competition.rival,
        "scores": card.scores,
        "total": card.total,
        "started": card.started,
        "ended": card.ended,
    }


def _holes(card: Scorecard) -> list[dict[str, Any]] | None:
    """Every line played, undos and the hole in hand included. A sealed course gives only scores."""
    if (deals := card.competition.public_deals) is None:
        return None
    played = zip(deals, card.log.split(FINISH), [*card.scores, None], strict=False)
    return [{"deal": deal, "line": line, "score": score} for deal, line, score in played]
