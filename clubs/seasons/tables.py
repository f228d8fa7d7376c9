"""A season's boards: the order of merit, the teams' and the eclectic."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.boards import leaderboards, tables
from clubs.boards.tables import Figure, Row, State, Table
from clubs.events.standings import NET, Standings
from clubs.models import Entry, Event, Season, Team
from clubs.seasons import divisions, merit_table
from clubs.seasons.merit_table import Division, MeritTable
from common.languages.formats import date_text, decimal
from courses.models import Status
from golfengine.phrases import ngettext_noop
from golfengine.scoring import merit
from golfengine.scoring.formats import eclectic, stroke, teams
from golfengine.scoring.formats.divisions import places_within
from golfengine.scoring.par import to_par
from golfengine.scoring.ranking import Place
from golfengine.scoring.sides import Card, Column

T = TypeVar("T")


def order_of_merit(season: Season, found: MeritTable, division: Division) -> Table:
    title = divisions.title(division.number) if season.divisions > 1 else _("Order of merit")
    table = _points_table(season, found, division.places, found.name, lambda member: [member])
    return replace(table, title=title)


def team_points(season: Season, found: MeritTable) -> Table:
    """A team is known by its name from week to week, and scores by the season's points."""
    names = dict(Team.objects.filter(event__in=found.weeks).values_list("pk", "name"))
    cards: defaultdict[int, defaultdict[str, list[Card]]] = defaultdict(lambda: defaultdict(list))
    for event, _member, team, card in _finished_cards(found.weeks):
        if team:
            cards[event][names[team]].append(card)
    awards = []
    for week in found.weeks:
        combined = {n: teams.team_card(c, week.team_count or 1) for n, c in cards[week.pk].items()}
        places = [(place.entry, place.position) for place in teams.rank(combined)]
        awards.append(merit.award(places, season.points, weight=2 if week.double else 1))
    members = defaultdict(list)
    for name, member in season.teams.values_list("name", "players"):
        members[name].append(member)
    places_ = merit.order_of_merit(awards, season.best)
    table = _points_table(season, found, places_, str, members.__getitem__)
    return replace(table, title=_("Teams"), who=_("Team"))


def best_holes(season: Season, found: MeritTable) -> Table:
    cards = defaultdict(list)
    for _event, member, _team, card in _finished_cards(found.weeks):
        if member:
            cards[member].append(card)
    best = {member: eclectic.best_card(played) for member, played in cards.items()}
    lead = [tables.worded(stroke.TO_PAR), tables.worded(stroke.TOTAL)]
    rows = [
        Row(
            found.name(place.entry),
            {"total": sum(scores), "to_par": to_par(scores), **tables.hole_cells(scores)},
            members=[place.entry],
            **tables.placed(place),
        )
        for place in eclectic.rank(best)
        for scores in [best[place.entry].scores]
    ]
    return Table(
        title=_("Eclectic"),
        state=_state(season),
        who=_("Name"),
        columns=[*tables.hole_columns(), *lead],
        rows=rows,
        lead=lead,
        details=tables.hole_columns(),
        phrase=stroke.FORMAT.phrase,
        footnote=_("Each member’s best score on each hole, net where the event was."),
        shorthand="to_par tied net",
    )


def division_of_event(result: Standings, season: Season, number: int) -> Table:
    """An event's leaderboard for one division, with positions of its own."""
    members = merit_table.members_by_division(season, merit_table.names_in(season))[number]
    whole = leaderboards.table(result)
    own = [at for at, (each, _row) in enumerate(result.rows) if each.entry.counts_for_id in members]
    positions = {at: row.position for at, row in enumerate(whole.rows) if row.position}
    places = {place.entry: place for place in places_within(positions, set(own))}
    rows = [replace(whole.rows[at], **tables.placed(places.get(at))) for at in own]
    columns = [column for column in whole.columns if column.key != "countback"]
    return replace(whole, title=divisions.title(number), rows=rows, columns=columns)


def week_labels(season: Season, events: Sequence[Event]) -> dict[int, str]:
    """A skipped week keeps its number, so the later ones keep theirs."""
    labels = {}
    for number, event in enumerate(events, start=1):
        if event.week:
            labels[event.pk] = _("Week %(number)s") % {"number": event.week}
        elif season.series:
            day = timezone.localtime(event.competition.opens, season.club.zone)
            labels[event.pk] = date_text(day, "short day")
        else:
            labels[event.pk] = _("Event %(number)s") % {"number": number}
    return labels


def _points_table(
    season: Season,
    found: MeritTable,
    places: Sequence[Place[merit.Season[T]]],
    name: Callable[[T], str],
    members: Callable[[T], Collection[int]],
) -> Table:
    labels = week_labels(season, found.events)
    weeks = [Column(str(w.pk), labels[w.pk] + (" ×2" if w.double else "")) for w in found.weeks]
    total, keys = Column("points", _("Points")), [column.key for column in weeks]
    # Rounding must not make a lead look like a tie.
    rounded = Counter(_tidy(total_).text for total_ in {place.entry.total for place in places})
    written = {
        p: _tidy(p) for p in {p for place in places for p in place.entry.weeks} if p is not None
    }
    rows = []
    for place in places:
        own = place.entry
        cells = {key: written.get(points) for key, points in zip(keys, own.weeks, strict=True)}  # type: ignore[arg-type]
        for week in own.dropped:
            cells[keys[week]] = Figure(*written[own.weeks[week] or 0][:2], struck=True)
        cells[total.key] = _tidy(own.total, exact=rounded[_tidy(own.total).text] > 1)
        rows.append(
            Row(name(own.player), cells, members=members(own.player), **tables.placed(place))
        )
    best = ngettext(
        "Only the best %(count)s counts, and the rest are dropped.",
        "Only the best %(count)s count, and the rest are dropped.",
        season.best or 0,
    ) % {"count": season.best}
    return Table(
        title="",
        state=_state(season),
        who=_("Name"),
        columns=[total, *weeks],
        rows=rows,
        lead=[total],
        details=weeks[::-1],
        phrase=ngettext_noop("%(lead)s point", "%(lead)s points"),
        footnote=best if any(place.entry.dropped for place in places) else "",
        shorthand="season tied double" if any(w.double for w in found.weeks) else "season tied",
        links={str(week.pk): f"/events/{week.code}/" for week in found.weeks},
    )


def _tidy(points: merit.Points, exact: bool = False) -> Figure:
    """A share of a tie is written whole once it is large enough for its fraction not to matter."""
    value = points if isinstance(points, int) else round(float(points), 2)
    return Figure(value, decimal(f"{round(value, 1 if exact or value < 100 else None):.10g}"))


def _finished_cards(weeks: Sequence[Event]) -> list[tuple[int, int | None, int | None, Card]]:
    """Each card's event, member and team. A merged member's second card has no member."""
    net = {week.pk for week in weeks if week.scoring == NET}
    entries = Entry.objects.with_card().filter(event__in=weeks).order_by("card")
    names = "event", "counts_for", "team", "status", "hole_scores", "handicap"
    seen, cards = set(), []
    for event, member, team, status, scores, handicap in entries.values_list(*names):
        if status == Status.FINISHED.value:
            card = Card(list(map(int, scores.split())), (handicap or 0) if event in net else 0)
            cards.append((event, None if (event, member) in seen else member, team, card))
        seen.add((event, member))
    return cards


def _state(season: Season) -> State:
    return "final" if season.ended else "live"
