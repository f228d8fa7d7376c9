"""Standings to take away: rows for a spreadsheet and a text for a chat."""

from collections.abc import Iterator

from clubs.events.standings import Standings
from courses.rows import BoardRow
from golfengine.scoring.formats import Format
from golfengine.scoring.par import HOLES, par_text

_CHAT_LINES = 60


def place_text(entry: BoardRow) -> str:
    if "position" not in entry:
        return entry["status"]
    return f"{'T' if entry['tied'] else ''}{entry['position']}"


def csv_rows(standings: Standings) -> Iterator[list[object]]:
    count = standings.round_count or HOLES
    parts = [f"{'Round' if standings.round_count else 'Hole'} {n + 1}" for n in range(count)]
    optional = {"Handicap": "handicap", "Net": "net"} if standings.net else {}
    if standings.format is Format.STABLEFORD:
        optional["Points"] = "points"
    head = ["Position", "Tied", "Name", "Status", *parts, "Thru", "Total", "To par"]
    yield [*head, *optional, "Countback", "Note"]
    for _, entry in standings.entries():
        figures = [*entry.get("rounds", entry["scores"]), *[None] * count][:count]
        totals = [entry["total"], entry["to_par"], *(entry.get(key) for key in optional.values())]
        yield [
            entry.get("position"),
            "yes" if entry.get("tied") else None,
            entry["player"]["name"],
            entry["status"],
            *figures,
            entry["thru"],
            # No holes is no score, and 0 would be a very good one.
            *(totals if entry["thru"] else [None] * len(totals)),
            entry.get("countback"),
            entry.get("note"),
        ]


def chat_text(standings: Standings) -> str:
    contest = standings.contest
    kind = "Stableford" if standings.format is Format.STABLEFORD else "stroke play"
    stage = "Results" if standings.final else "So far"
    text = [
        f"{contest.club.name}: {contest.name}",
        f"{stage}, {'net' if standings.net else 'gross'} {kind}",
    ]
    entries = [entry for _, entry in standings.entries() if entry["status"] != "NS"]
    text += [_chat_line(entry) for entry in entries[:_CHAT_LINES]]
    if len(entries) > _CHAT_LINES:
        text.append(f"and {len(entries) - _CHAT_LINES} more")
    return "\n".join(text)


def _chat_line(entry: BoardRow) -> str:
    name = entry["player"]["name"]
    if entry["status"] == "playing":
        return f"{name}: thru {entry['thru']}"
    if entry["status"] != "F":
        return f"{entry['status']} {name}"
    if "points" in entry:
        figure = f"{entry['points']} points"
    else:
        over = par_text(entry.get("net_to_par", entry["to_par"]))
        figure = f"{entry.get('net', entry['total'])} ({over})"
    if "position" not in entry:
        return f"{name} {figure}, without a position"
    why = f", ahead on the {entry['countback']}" if entry["countback"] else ""
    return f"{place_text(entry)}. {name} {figure}{why}"
