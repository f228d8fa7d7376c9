"""An order of merit, of members or of teams: the points that each event stored, added up.

Points are stored as text, such as "1250/3", since a tie need not divide.
"""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Collection
from fractions import Fraction
from functools import cached_property, lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.boards.tab import Line, Ranking, among, row_of
from clubs.models import Event, StoredBoard, Team
from clubs.seasons.weeks import Weeks
from common.languages.formats import decimal
from common.text import shown_name
from courses.board import Board, Figure, placed, worded
from golfengine.scoring import merit
from golfengine.scoring.formats import stableford
from golfengine.scoring.sides import Column


def with_points(event: Event, lines: list[Line]) -> list[Line]:
    """Adds what each position `earned` for the event's season."""
    places = [(line["side"], line["position"]) for line in lines if "position" in line]
    earned = merit.award(places, event.points, 2 if event.double else 1) if event.points else {}
    return [
        it | {"earned": str(earned[it["side"]])} if it["side"] in earned else it for it in lines
    ]


@lru_cache(maxsize=4096)
def read_points(stored: str) -> merit.Points:
    return int(stored) if stored.isdecimal() else Fraction(stored)


class _Points(Ranking):
    who = ""

    def __init__(self, weeks: Weeks, code: str, label: str) -> None:
        self.weeks, self.contest, self.code, self.label = weeks, weeks.season, code, label

    @property
    @abstractmethod
    def awards(self) -> list[dict[int, merit.Points]]:
        """Each week's points, by side."""

    @abstractmethod
    def sides(self) -> dict[int, tuple[str, Collection[int]]]:
        """Each one's name and members."""

    def work_out(self, scoring: StoredBoard) -> list[Line]:
        return [
            {"side": own.player, **placed(place), "points": str(own.total)}
            | {"weeks": [None if points is None else str(points) for points in own.weeks]}
            | {"dropped": sorted(own.dropped)}
            for place in merit.order_of_merit(self.awards, self.weeks.season.best)
            for own in [place.entry]
        ]

    def draw(self) -> Board:
        return self.table()

    def table(self, places: int | None = None, members: Collection[int] = ()) -> Board:
        lines, sides, best = self.result.lines, self.sides(), self.weeks.season.best
        wanted = [it for it in lines if among(it, sides[it["side"]][1], places, members)]
        links = {
            Column("weeks", label + " ×2" * week.double, index=at): f"/events/{week.code}/"
            for at, (week, label) in enumerate(
                zip(self.weeks.counted, self.weeks.labels(), strict=True)
            )
        }
        shown = {it: _tidy(it) for it in {it for line in wanted for it in line["weeks"]} if it}
        # Rounding must not make a lead look like a tie.
        totals = {it: _tidy(it) for it in {line["points"] for line in lines}}
        rounded = Counter(total.text for total in totals.values())
        totals |= {it: _tidy(it, exact=True) for it in totals if rounded[totals[it].text] > 1}
        struck = {it: figure._replace(struck=True) for it, figure in shown.items()}
        rows = []
        for line in wanted:
            weeks, (name, own) = list(map(shown.get, line["weeks"])), sides[line["side"]]
            for at in line["dropped"]:
                weeks[at] = struck[line["weeks"][at]]
            whose = {"members": own, "person": self.weeks.season.club.people.get(line["side"], 0)}
            cells = {"weeks": weeks, "points": totals[line["points"]]}
            rows.append(row_of(line, name, cells, id=line["side"], **whose))
        dropping = ngettext(
            "Only the best %(count)s counts, and the rest are dropped.",
            "Only the best %(count)s count, and the rest are dropped.",
            best or 0,
        )
        lead = worded([stableford.POINTS])
        return self.weeks.board(
            title=self.label,
            who=self.who,
            rows=rows,
            finishers=len(lines),
            lead=lead,
            details=list(links)[::-1],
            columns=[*lead, *links],
            phrase=stableford.FORMAT.phrase,
            footnote=dropping % {"count": best} if any(it["dropped"] for it in lines) else "",
            shorthand="season tied" + " double" * any(week.double for week in self.weeks.counted),
            links=links,
        )


class OrderOfMerit(_Points):
    """A member stands, with all their points, in the division that they were last in."""

    def __init__(self, weeks: Weeks, number: int) -> None:
        label = _("Division %(number)s") if weeks.divisions > 1 else _("Order of merit")
        super().__init__(weeks, f"division-{number}", label % {"number": number})
        self.number = number

    @cached_property
    def awards(self) -> list[dict[int, merit.Points]]:
        weeks, awards = self.weeks, []
        division = weeks.last_divisions() if weeks.divisions > 1 else {}
        others = {member for member, number in division.items() if number != self.number}
        for week in weeks.counted:
            cards, earned = weeks.cards[week.pk], weeks.members_earned[week.pk]
            own = {card[0]: who for who, card in cards.items() if who not in others}
            awards.append({own[it]: read_points(earned[it]) for it in earned if it in own})
        return awards

    def sides(self) -> dict[int, tuple[str, Collection[int]]]:
        members = (line["side"] for line in self.result.lines)
        return {member: (shown_name(self.weeks.names[member]), [member]) for member in members}


class TeamPoints(_Points):
    """A team is known by its name from week to week."""

    def __init__(self, weeks: Weeks) -> None:
        super().__init__(weeks, "teams", _("Teams"))
        self.who, self.teams = _("Team"), Team.objects.filter(event__in=weeks.counted)

    @cached_property
    def awards(self) -> list[dict[int, merit.Points]]:
        names = dict(self.teams.order_by("-id").values_list("pk", "name"))
        first = {name: team for team, name in names.items()}
        return [
            {first[names[team]]: read_points(points) for team, points in week.items()}
            for week in self.weeks.earned("teams").values()
        ]

    def sides(self) -> dict[int, tuple[str, Collection[int]]]:
        members = defaultdict(list)
        for name, member in self.weeks.season.teams.values_list("name", "players"):
            members[name].append(member)
        return {team: (name, members[name]) for team, name in self.teams.values_list("pk", "name")}


def by_division(weeks: Weeks) -> list[OrderOfMerit]:
    return [OrderOfMerit(weeks, number) for number in range(1, weeks.divisions + 1)]


def _tidy(stored: str, exact: bool = False) -> Figure:
    """A share of a tie is written whole once it is large enough for its fraction not to matter."""
    points = read_points(stored)
    value = points if isinstance(points, int) else round(float(points), 2)
    return Figure(value, decimal(f"{round(value, 1 if exact or value < 100 else None):.10g}"))
