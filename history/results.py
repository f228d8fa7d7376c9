"""What a finished card says about itself, on its page and in a chat."""

from django.db.models import Min
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.languages.formats import ordinal
from common.text import isolate
from common.wording import par_text
from courses.board import Board, Row
from courses.models import FULL_ROUND, Scorecard
from golfengine.scoring.par import HOLE_PAR, HOLES

# Kinder than the card's marks, since most people average about 10 a hole.
_DECENT_HOLE = 12
_RUN_WORTH_TELLING = 5


def best_beaten(card: Scorecard) -> int | None:
    """The personal best that this card beat: ranked nines only, with the same rules and undo."""
    if not (card.finished and card.ranked and card.player_id) or card.competition.holes != HOLES:
        return None
    competition = card.competition
    earlier = Scorecard.objects.filter(
        FULL_ROUND,
        player=card.player_id,
        ranked=True,
        ended__lt=card.ended or card.started,
        competition__undo=competition.undo,
        competition__course__rules=competition.course.rules,
    )
    best: int | None = earlier.aggregate(best=Min("total"))["best"]
    return best if best is not None and card.total < best else None


def against_par(card: Scorecard) -> str:
    strokes = abs(card.to_par)
    if card.to_par < 0:
        words = ngettext(
            "%(strokes)s under par %(par)s.", "%(strokes)s under par %(par)s.", strokes
        )
    else:
        words = ngettext("%(strokes)s over par %(par)s.", "%(strokes)s over par %(par)s.", strokes)
    return (
        words % {"strokes": strokes, "par": card.total - card.to_par}
        if strokes
        else _("Level par.")
    )


def place(entry: Row, board: Board) -> str:
    if entry.position is None:
        return ""
    # By whether the place is shared, net and final.
    sentence = {
        (False, False, True): _("%(place)s of %(field)s."),
        (False, False, False): _("%(place)s of %(field)s so far."),
        (False, True, True): _("%(place)s of %(field)s net."),
        (False, True, False): _("%(place)s of %(field)s net so far."),
        (True, False, True): _("Tied %(place)s of %(field)s."),
        (True, False, False): _("Tied %(place)s of %(field)s so far."),
        (True, True, True): _("Tied %(place)s of %(field)s net."),
        (True, True, False): _("Tied %(place)s of %(field)s net so far."),
    }[entry.tied, board.facts.get("scoring") == "net", board.state == "final"]
    return sentence % {"place": ordinal(entry.position), "field": board.finishers}


def share_text(card: Scorecard, url: str, *, good_place: str, personal_best: bool) -> str:
    """The total, a picture of the round and anything to boast of. No card is given away."""
    if not card.ranked:
        headline = _("I went round in %(total)s, in practice.")
    elif personal_best:
        headline = _("I went round in %(total)s, my best yet!")
    elif card.to_par <= 0:
        headline = _("I went round in %(total)s (%(to_par)s)!")
    else:
        headline = _("I went round in %(total)s.")
    open_to_all = card.competition.live and not card.competition.policy.members_only
    lines = [
        f"Par 45 · {isolate(card.competition.title)}",
        headline % {"total": card.total, "to_par": par_text(card.to_par)},
        "".join(map(_symbol, card.scores)),
        " ".join(filter(None, [good_place, *_feats(card)])),
        _("Can you beat it? %(url)s") % {"url": url} if open_to_all else url,
    ]
    return "\n".join(filter(None, lines))


def _symbol(score: int) -> str:
    if score <= 0:
        return "⛳"
    return "🟩" if score <= HOLE_PAR else "🟨" if score <= _DECENT_HOLE else "⬜"


def _feats(card: Scorecard) -> list[str]:
    feats = []
    if card.cleared:
        words = ngettext("%(count)s hole cleared.", "%(count)s holes cleared.", card.cleared)
        feats.append(words % {"count": card.cleared})
    if (run := card.longest_run) >= _RUN_WORTH_TELLING:
        words = ngettext("A run of %(count)s card.", "A run of %(count)s cards.", run)
        feats.append(words % {"count": run})
    return feats
