"""A knockout as people read it: the bracket, and how each match stands."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from clubs.boards.tab import Tab
from clubs.knockouts.advancing import AWARDED, Bracket
from clubs.models import Event, Match, Member, Seed
from common.text import isolate
from courses.board import Board, Row, State
from courses.board_json import MatchState
from golfengine.scoring.formats import match_play
from golfengine.scoring.sides import Column

_MOST_IN_A_TREE = 8


@dataclass(frozen=True)
class Side:
    """`says` is the result beside a winner, or the lead beside whoever is ahead."""

    name: str
    seed: int | None = None
    member: int | None = None
    style: str = "unknown"
    says: str = ""
    disqualified: bool = False
    person: int = 0


@dataclass(frozen=True)
class Round:
    title: str
    event: Event
    matches: list[list[Side]]
    current: bool

    @property
    def in_tree(self) -> bool:
        return len(self.matches) <= _MOST_IN_A_TREE


class Draw(Tab):
    """Its page draws the `rounds` as a tree. Its board has a row for each match."""

    code, template = "bracket", "clubs/_bracket.html"

    def __init__(self, bracket: Bracket) -> None:
        self.bracket, self.label, self.current = bracket, _("Bracket"), current_round(bracket)

    @cached_property
    def rounds(self) -> list[Round]:
        rounds = enumerate(zip(self.bracket.events, self.bracket.rounds, strict=True))
        return [
            Round(round_title(len(matches)), event, sides, index == self.current)
            for index, (event, matches) in rounds
            for sides in [[_sides(self.bracket, index, match) for match in matches]]
        ]

    def draw(self) -> Board:
        first = self.bracket.events[0]
        rows = [
            # A chat has room for the latest news alone.
            replace(row, id=slot, sentence=row.sentence * (index >= self.current - 1))
            for index, round_ in enumerate(self.rounds)
            for slot, sides in enumerate(round_.matches)
            if any(side.name for side in sides)
            for row in [_row(round_.title, sides)]
        ]
        labels = {"first": _("Player"), "second": _("Opponent"), "winner": _("Winner")}
        state: State = "upcoming" if first.competition.upcoming else "live"
        scoring = "net handicap" if first.net else "gross"
        return Board(
            name=self.bracket.knockout.name,
            title=_("Match play, net") if first.net else _("Match play, gross"),
            state="final" if self.bracket.rounds[-1][0].result else state,
            who=pgettext("of a knockout", "Round"),
            columns=[Column(k, v, "text") for k, v in (labels | {"result": _("Result")}).items()],
            rows=rows,
            shorthand=f"seed up margin bye walkover void countback {scoring}",
        )


def current_round(bracket: Bracket) -> int:
    """The first with a match to be decided, or else the final."""
    waiting = (i for i, round_ in enumerate(bracket.rounds) if any(not m.result for m in round_))
    return next(waiting, len(bracket.rounds) - 1)


def round_title(matches: int) -> str:
    named = {
        1: pgettext("round of a knockout", "Final"),
        2: _("Semi-finals"),
        4: _("Quarter-finals"),
    }
    return named.get(matches) or pgettext("round of a knockout", "Last %(players)s") % {
        "players": 2 * matches
    }


def result_words(result: str) -> str:
    if result.endswith(" up"):
        return _("%(holes)s up") % {"holes": result.removesuffix(" up")}
    return {
        match_play.BYE: _("bye"),
        match_play.WALKOVER: _("walkover"),
        match_play.COUNTBACK: _("on countback"),
        match_play.SEED: _("as higher seed"),
        match_play.VOID: _("void"),
        AWARDED: _("awarded"),
    }.get(result, result)


def states(bracket: Bracket, event: Event) -> list[MatchState]:
    """One round's matches, the higher seed first, for a live board."""
    index = bracket.events.index(event)
    return [
        {
            "players": [{"id": s.player_id, "name": str(s), "namesake": 1} for s in seeds],
            "lead": state.lead,
            "thru": state.thru,
            "winner": bracket.seeds[match.winner_id].player_id if match.winner_id else None,
            "result": match.result or None,
        }
        for match in bracket.rounds[index]
        if len(seeds := bracket.by_seed(match)) == 2
        for state in [bracket.state(index, match)]
    ]


def match_of(bracket: Bracket, member: Member, event: Event | None = None) -> dict[str, Any] | None:
    """The member's match in `event`, or else their latest, with a sentence on how it stands."""
    found = [
        each for each in bracket.places_of(member.pk) if event in (None, bracket.events[each[0]])
    ]
    if not found:
        return None
    index, match, seed = max(found, key=lambda each: (not each[2].is_out_in(each[0] + 1), each[0]))
    return {
        "event": bracket.events[index],
        "title": round_title(2 ** (len(bracket.events) - 1 - index)),
        "sentence": _how_it_stands(bracket, index, match, seed),
        "to_play": not match.result and len(bracket.by_seed(match)) == 2,
    }


def _how_it_stands(bracket: Bracket, index: int, match: Match, mine: Seed) -> str:
    seeds = bracket.by_seed(match)
    if match.result == match_play.BYE:
        return _("You have a bye.")
    if match.result == match_play.VOID:
        return _("Your match is void, and nobody goes on from it.")
    if len(seeds) < 2:
        return _("You are through, and your opponent is not yet known.")
    state = bracket.state(index, match)
    lead = state.lead if mine == seeds[0] else -state.lead
    if match.winner_id == mine.pk:
        sentence = _("You beat %(name)s (%(result)s).")
    elif match.winner_id:
        sentence = _("You lost to %(name)s (%(result)s).")
    elif not state.thru:
        sentence = _("You play %(name)s.")
    elif lead > 0:
        sentence = _("You are %(holes)s up on %(name)s after hole %(thru)s.")
    elif lead < 0:
        sentence = _("You are %(holes)s down to %(name)s after hole %(thru)s.")
    else:
        sentence = _("You are all square with %(name)s after hole %(thru)s.")
    opponent = isolate(str(seeds[mine == seeds[0]]))
    values = {"name": opponent, "holes": abs(lead), "thru": state.thru}
    return sentence % {**values, "result": result_words(match.result)}


def _sides(bracket: Bracket, index: int, match: Match) -> list[Side]:
    seeds, says = bracket.by_seed(match), {}
    if match.result:
        going_on = [seed for seed in seeds if match.winner_id in (None, seed.pk)]
        says = {seed.pk: result_words(match.result) for seed in going_on}
    elif len(seeds) == 2 and (state := bracket.state(index, match)).thru:
        up = ngettext("%(holes)s up after %(thru)s", "%(holes)s up after %(thru)s", abs(state.lead))
        words = up if state.lead else _("level after %(thru)s")
        says[seeds[state.lead < 0].pk] = words % {"holes": abs(state.lead), "thru": state.thru}

    def side(seed: Seed) -> Side:
        style = "" if not match.result else "won" if seed.pk == match.winner_id else "lost"
        ruled = bracket.disqualified(match, seed)
        said = says.get(seed.pk, "")
        return Side(str(seed), seed.number, seed.member_id, style, said, ruled, seed.member.entrant)

    return [side(seed) if seed else Side("") for seed in bracket.sides(match)]


def _row(title: str, sides: list[Side]) -> Row:
    winner = next((side for side in sides if side.style == "won"), None)
    decided = any(side.style in ("won", "lost") for side in sides)
    ahead, behind = sorted(sides, key=lambda side: not side.says)
    cells = {"first": sides[0].name or None, "second": sides[1].name or None}
    cells |= {"winner": winner.name if winner else None, "result": ahead.says if decided else None}
    if not (ahead.name and behind.name):
        sentence = ""
    elif winner:
        sentence = _("%(round)s: %(ahead)s beat %(behind)s (%(says)s)")
    elif decided:
        sentence = _("%(round)s: %(ahead)s v %(behind)s is void")
    elif ahead.says:
        sentence = _("%(round)s: %(ahead)s (%(says)s) v %(behind)s")
    else:
        sentence = _("%(round)s: %(ahead)s v %(behind)s")
    names = {"ahead": isolate(ahead.name), "behind": isolate(behind.name)}
    return Row(title, cells, sentence=sentence % {**names, "round": title, "says": ahead.says})
