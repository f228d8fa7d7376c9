"""A practice hole, which the server knows of only from the address that asks for its review."""

from dataclasses import replace
from urllib.parse import urlencode

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from analysis import findings
from analysis.queue import Asker
from coaching.holes import Hole, analysed
from common import wording
from common.errors import Refusal
from common.limits.addresses import address_of
from common.limits.rates import Limit
from golfengine import GolfError, Position, Rules
from golfengine.game.numbers import parse_deal
from players.visitors import visitor

NEW_REVIEWS = Limit(
    "new_reviews",
    120,
    gettext_lazy("Too many practice holes reviewed in an hour: the limit is %(most)s."),
)
# Practice needs no name, so a whole room can be behind one address.
NEW_REVIEWS_AT_ADDRESS = replace(NEW_REVIEWS, code="new_reviews_at_address", most=2400)


def reviewed(request: HttpRequest) -> tuple[Hole, int | None]:
    """The hole and its best possible score, as far as they have been worked out."""
    hole, player = _read(request), visitor(request)
    asker = Asker(player.pk if player else address_of(request))
    question = hole.question("analysis")
    if not findings.coming(question) and not findings.kept([question]):
        (NEW_REVIEWS if player else NEW_REVIEWS_AT_ADDRESS).spend(asker.who)
    best = findings.ask([hole.best_question], asker).get(hole.best_question)
    return analysed([hole], asker)[0], best


def query(hole: Hole) -> str:
    values = {"deal": hole.deal, "rules": hole.rules, "line": hole.line}
    return urlencode(values | ({"peeked": 1} if hole.took_back_a_turn else {}))


def number(request: HttpRequest, name: str) -> int:
    text = request.GET.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) <= 2):
        raise Refusal("bad_input", _("This link does not name a move."))
    return int(text)


def _read(request: HttpRequest) -> Hole:
    rules, line = request.GET.get("rules", "strict").lower(), request.GET.get("line", "").lower()
    if rules not in list(Rules):
        raise Refusal("bad_input", _("This link does not name a set of rules."))
    try:
        deal = parse_deal(request.GET.get("deal", ""))
        Position.deal(deal, rules).after(line)
    except GolfError as error:
        raise Refusal(error.code, wording.refusal(error)) from None
    return Hole(1, deal, rules, line, took_back_a_turn="peeked" in request.GET)
