"""The story's tables as a member reads them, without the names, which may change."""

import re

from clubs.models import Entry, Knockout, Match, Member, Season, Seed
from courses.models import Scorecard
from tests.support.builders import csv_table

# A deletion takes the reason for a ruling with it.
_MAY_CHANGE = {"name", "namesake", "note", "says", "me", "on_the_course"}


def closed(cast):
    """By (the competition's name, the table)."""
    tables = {}
    for event in cast.events().closed().filter(knockout=None).select_related("competition"):
        tables |= {(event.name, key): table for key, table in _of_event(cast, event)}
    for season in Season.objects.all():
        tables |= _of_season(cast, season)
    for knockout in Knockout.objects.all():
        rounds = _read(cast, f"/knockouts/{knockout.code}")["rounds"]
        shown = [match["result"] for round_ in rounds for match in round_["matches"]]
        # By seed, since a merge can put one player's id on both sides of a match.
        stored = Match.objects.filter(event__knockout=knockout).order_by("event", "slot")
        for match, result in zip(stored, shown, strict=True):
            if result:
                tables[knockout.name, match.pk] = match.winner_id, result
    for day in sorted(cast.days):
        if (board := group_day(cast, day))["closed"]:
            tables["Family", str(day)] = figures(board)
    return tables


def group_day(cast, day):
    return _read(cast, f"/groups/{cast.group.code}/daily?date={day}")


def figures(board):
    """A group's row follows its member from one player to another."""
    return [{key: row[key] for key in row if key != "player"} for row in board["rows"]]


def still_open():
    """What a merge may change, by the name that its preview would give."""
    facts = {}
    for card in Scorecard.objects.select_related("competition"):
        facts[card.competition.title, card.pk] = card.ranked, card.status
    for entry in Entry.objects.with_card().select_related("event__competition"):
        facts[entry.event.name, "entry", entry.pk] = entry.disqualified, entry.team_id
    for seed in Seed.objects.select_related("knockout"):
        facts[seed.knockout.name, "seed", seed.pk] = seed.out_from
    for match in Match.objects.select_related("event__knockout"):
        facts[match.event.knockout.name, "match", match.pk] = match.winner_id
    for member in Member.objects.exclude(status="pending").select_related("club"):
        facts[member.club.name, member.pk] = "is not waiting"
    for season in Season.objects.filter(ended=None, divisions__gt=1):
        places = dict(season.division_places.values_list("member", "division"))
        for member, into in Member.objects.values_list("pk", "merged_into"):
            facts[season.name, member] = places.get(into or member, season.divisions)
    return facts


def _of_event(cast, event):
    address = f"/events/{event.code}"
    for scoring in ("gross", "net"):
        board = _read(cast, f"{address}/leaderboard?scoring={scoring}")
        yield scoring, (board["rows"], board["others"])
    if event.team_count:
        yield "teams", _read(cast, f"{address}/teams")
    if event.skins:
        yield "skins", _read(cast, f"{address}/skins")
    for division in ("division-1", "division-2") if event.season_id else ():
        if (
            sheet := cast.browser.get(f"{address}/results.csv?board={division}")
        ).status_code == 200:
            yield division, [_numbers(row) for row in csv_table(sheet)]


def _of_season(cast, season):
    answer = _read(cast, f"/seasons/{season.code}")
    weeks = season.events.closed().in_order()
    tables = {
        (week.name, "points"): sorted(filter(None, (row["weeks"][n] for row in answer["rows"])))
        for n, week in enumerate(weeks)
    }
    return tables | ({(season.name, "final"): answer["rows"]} if answer["ended"] else {})


def _read(cast, path):
    answer = cast.script.get(path)
    assert answer.status_code == 200, (path, answer.text)
    return _nameless(answer.json())


def _nameless(value):
    if isinstance(value, dict):
        return {key: _nameless(each) for key, each in value.items() if key not in _MAY_CHANGE}
    return [_nameless(each) for each in value] if isinstance(value, list) else value


def _numbers(row):
    return {key: cell for key, cell in row.items() if re.fullmatch(r"[-+.\d]*|yes", cell)}
