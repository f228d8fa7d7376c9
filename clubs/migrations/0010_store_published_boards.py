"""Store every closed board as release 0.2 shows it, and finish what 0008 left to the next read.

The scoring is 0.2's, kept here since today's differs: teams rank on strokes even in Stableford,
and a division is net whenever its event is.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.models import F

Lines = list[dict[str, Any]]
STEPS = "last round", "last six", "last three", "last hole"


def forwards(apps: Any, schema_editor: Any) -> None:
    for event in apps.get_model("clubs", "Event").objects.exclude(scoring=""):
        _store_event(event)
    for championship in apps.get_model("clubs", "Championship").objects.all():
        _store_championship(championship)
    for season in apps.get_model("clubs", "Season").objects.exclude(ended=None):
        _store_season(season)


def _store_event(event: Any) -> None:
    entries, season, net = _entries(event), event.season, event.scoring == "net"
    places = dict(season.division_places.values_list("member", "division")) if season else {}
    if season:
        event.points, event.divisions = season.points, season.divisions
    for entry in entries:
        entry.division = places.get(entry.counts_for_id, event.divisions)
        if not event.result_stored:
            _copy_card(entry)
    field = [(entry.status, [entry]) for entry in entries if entry.card_id]
    cards = {entry: _net(entry, net) for status, (entry,) in field if status == "F"}
    if event.competition.cancelled:
        field, cards = [("", played) for _status, played in field], {}
    positions = _store_leaderboards(event, event.format, field)
    for number in range(1, event.divisions + 1) if season else ():
        own = [each for each in field if each[1][0].division == number]
        lines = _with_points(event, _leaderboard(event.format, own, net))
        event.boards.create(code=f"division-{number}", format=event.format, net=net, lines=lines)
    if event.team_count:
        event.boards.create(code="teams", net=net, lines=_with_points(event, _teams(event, cards)))
    if event.skins:
        event.boards.create(code="skins", format=event.format, net=net, lines=_skins(cards))
    for entry in entries:
        entry.position = positions.get(entry.pk)
    changed = ["division", "position", "entrant", "name", "status", "note", "hole_scores", "total"]
    event.entries.model.objects.bulk_create(
        entries, update_conflicts=True, unique_fields=["id"], update_fields=changed
    )
    event.result_stored = True
    event.save()


def _copy_card(entry: Any) -> None:
    entry.status = "NS"
    if card := entry.card:
        for name in ("entrant", "name", "status", "note", "hole_scores", "total"):
            setattr(entry, name, getattr(card, name))
        if entry.disqualified or not card.ranked:
            entry.status, entry.note = (
                ("DQ", "") if entry.disqualified else ("WD", "second_attempt")
            )


def _store_championship(championship: Any) -> None:
    rounds = championship.events.filter(competition__cancelled=False).order_by("round_number")
    cut_follows = rounds.filter(round_number__lte=championship.cut_after or 0).last()
    field: dict[int, Any] = {}
    for index, event in enumerate(rounds):
        if not event.result_stored:
            championship.scoring = ""
            break
        played = _firsts(event)
        if not index:
            field = {member: (entry.status, [entry]) for member, entry in played.items()}
        for member, (status, so_far) in field.items() if index else ():
            if status == "F" and (entry := played.get(member)) and entry.card_id:
                field[member] = entry.status, [*so_far, entry]
            elif status == "F":
                field[member] = "NR", so_far
        if event == cut_follows:
            if not championship.cut_made:
                _make_cut(championship, event, field)
            for member, (status, so_far) in field.items():
                if status == "F" and not so_far[-1].made_cut:
                    field[member] = "MC", so_far
    if championship.scoring and rounds:
        started = [each for each in field.values() if each[1][0].card_id]
        positions = _store_leaderboards(championship, event.format, started, len(rounds))
        for member, (_status, (*_earlier, last)) in () if championship.ended else field.items():
            position = positions.get(last.pk)
            championship.placings.create(member_id=member, name=last.name, position=position)
        championship.ended = event.competition.closes
    championship.save()


def _make_cut(championship: Any, event: Any, field: dict[int, Any]) -> None:
    finished = {member: played for member, (status, played) in field.items() if status == "F"}
    handicapped = {member for member, played in finished.items() if _has_handicap(played)}

    def best(pool: Any, net: bool) -> set[int]:
        totals = {m: _key(event.format, finished[m], net)[:1] for m in pool}
        return {it["side"] for it in _rank(totals) if it["position"] <= championship.cut_size}

    through = best(finished, False)
    if championship.scoring == "net" or (event.net and handicapped):
        through = best(handicapped, True) | (through - handicapped)
    later = championship.events.filter(round_number__gt=event.round_number)
    later = later.filter(competition__cancelled=False, entries__card__isnull=False)
    through.update(later.values_list("entries__counts_for", flat=True))
    event.entries.filter(counts_for__in=through).update(made_cut=True)
    for member, played in finished.items():
        played[-1].made_cut = member in through
    championship.cut_made = True


def _store_season(season: Any) -> None:
    weeks = season.events.filter(result_stored=True, competition__closes__lte=season.ended)
    weeks = list(weeks.filter(competition__cancelled=False).order_by("competition__opens", "id"))
    firsts = [entry for week in weeks for entry in _firsts(week).values() if entry.card_id]
    members, places = {entry.pk: entry.counts_for_id for entry in firsts}, {}
    for number in range(1, season.divisions + 1):
        for line in _store_merit(season, weeks, f"division-{number}", members):
            places[line["side"]] = {"division": number, "position": line["position"]}
    if season.team_count or any(week.team_count for week in weeks):
        teams = sorted(((t.pk, t.name) for week in weeks for t in week.teams.all()), reverse=True)
        first = {name: team for team, name in teams}
        _store_merit(season, weeks, "teams", {team: first[name] for team, name in teams})
    cards = defaultdict(list)
    for entry in (entry for entry in firsts if entry.status == "F"):
        cards[entry.counts_for_id].append(_net(entry, entry.event.scoring == "net"))
    best = {member: list(map(min, zip(*played, strict=True))) for member, played in cards.items()}
    lines = _rank({member: _countback(scores) for member, scores in best.items()})
    for line in lines:
        total = sum(scores := best[line["side"]])
        line |= {"scores": scores, "thru": 9, "total": total, "to_par": total - 45}
    season.boards.create(code="eclectic", lines=lines)
    if not season.placings.exists():
        played = season.events.filter(entries__card__isnull=False).values("entries__counts_for")
        for member in season.club.members.filter(pk__in=played).order_by("id"):
            season.placings.create(member=member, name=member.name, **places.get(member.pk, {}))


def _store_merit(season: Any, weeks: list[Any], code: str, sides: dict[int, int]) -> Lines:
    earned: defaultdict[int, list[Any]] = defaultdict(lambda: [None] * len(weeks))
    for at, week in enumerate(weeks):
        for line in (line for board in week.boards.filter(code=code) for line in board.lines):
            if "earned" in line and line["side"] in sides:
                earned[sides[line["side"]]][at] = line["earned"]
    figures, keys = {}, {}
    for side, own in earned.items():
        order = sorted((-Fraction(points), at) for at, points in enumerate(own) if points)
        keys[side] = (sum(points for points, _at in order[: season.best]),)
        dropped = sorted(at for _points, at in order[season.best or len(own) :])
        figures[side] = {"points": str(-keys[side][0]), "weeks": own, "dropped": dropped}
    season.boards.create(code=code, lines=(lines := _rank(keys, figures)))
    return lines


def _store_leaderboards(contest: Any, format_: str, field: Any, rounds: int = 0) -> dict[int, int]:
    """Returns the positions on the one that decides it."""
    for code in sorted(["gross", "net"], key=contest.scoring.__eq__):
        lines = _leaderboard(format_, field, code == "net", rounds)
        contest.boards.create(code=code, format=format_, net=code == "net", lines=lines)
    return {line["side"]: line["position"] for line in lines if "position" in line}


def _leaderboard(format_: str, field: Any, net: bool, rounds: int = 0) -> Lines:
    """`field` has each player's status, and their entry in each round played."""
    figures: dict[int, Any] = {}
    keys, stableford = {}, format_ == "stableford"
    for status, played in field:
        own = figures[played[-1].pk] = {}
        cards = [_net(entry, net and _has_handicap(played)) for entry in played]
        counted = [sum(map(_points, card) if stableford else card) for card in cards]
        if stableford:
            own["points"] = sum(counted)
        if net and _has_handicap(played):
            own["net"], own["strokes"] = sum(map(sum, cards)), sum(it.handicap for it in played)
            own["net_to_par"] = own["net"] - 5 * sum(map(len, cards))
        if rounds:
            done = [figure for figure, card in zip(counted, cards, strict=True) if len(card) == 9]
            own["rounds"] = done + [None] * (rounds - len(done))
        if status == "F" and (_has_handicap(played) or not net):
            keys[played[-1].pk] = _key(format_, played, net)
    return _rank(keys, figures)


def _key(format_: str, played: list[Any], net: bool) -> tuple[int, ...]:
    def of_round(entry: Any) -> tuple[int, ...]:
        if format_ == "stableford":
            return _countback([-_points(score) for score in _net(entry, net)])
        stretches = zip(_countback(_net(entry, False)), (9, 6, 3, 1), strict=True)
        return tuple(9 * gross - (entry.handicap if net else 0) * n for gross, n in stretches)

    return sum(of_round(entry)[0] for entry in played), *of_round(played[-1])


def _teams(event: Any, cards: dict[Any, list[int]]) -> Lines:
    figures: dict[int, Any] = {}
    for team in event.teams.order_by("id"):
        own = [card for entry, card in cards.items() if entry.team_id == team.pk]
        figures[team.pk] = {"finished": len(own)}
        if len(own) >= event.team_count:
            scores = [sum(sorted(hole)[: event.team_count]) for hole in zip(*own, strict=True)]
            figures[team.pk] |= {"scores": scores, "holes": scores, "total": sum(scores)}
    return _rank(
        {t: _countback(it["scores"]) for t, it in figures.items() if "scores" in it}, figures
    )


def _skins(cards: dict[Any, list[int]]) -> Lines:
    won: defaultdict[int, Any] = defaultdict(lambda: {"skins": 0, "won": [None] * 9})
    lowest, stakes = (
        [min((card[n] for card in cards.values()), default=None) for n in range(9)],
        [1],
    )
    for hole in range(9):
        level = [entry.pk for entry, card in cards.items() if card[hole] == lowest[hole]]
        if len(level) == 1:
            won[level[0]]["skins"] += stakes[-1]
            won[level[0]]["won"][hole] = stakes[-1]
        stakes.append(1 if len(level) == 1 else stakes[-1] + 1)
    lines = _rank({side: (-own["skins"],) for side, own in won.items()}, won)
    return [*lines, {"lowest": lowest, "stake": stakes[:9], "unclaimed": stakes[9] - 1}]


def _with_points(event: Any, lines: Lines) -> Lines:
    sharing = Counter(line.get("position") for line in lines)
    for line in lines if event.points else ():
        if at := line.get("position"):
            pool = (1 + event.double) * sum(event.points[at - 1 : at - 1 + sharing[at]])
            line["earned"] = str(Fraction(pool, sharing[at]))
    return lines


def _rank(keys: dict[int, Any], figures: Any = None) -> Lines:
    groups = [
        (k, list(g)) for k, g in groupby(sorted(keys, key=keys.__getitem__), keys.__getitem__)
    ]
    lines: Lines = []
    for at, (key, level) in enumerate(groups, start=1):
        behind = groups[at][0] if at < len(groups) else key
        steps = zip(STEPS[::-1], key[:0:-1], behind[:0:-1], strict=False)
        differing = [step for step, ours, theirs in steps if ours != theirs and key[0] == behind[0]]
        place = {"position": len(lines) + 1, "tied": len(level) > 1}
        lines += [{"side": s, **place, "countback": [None, *differing][-1]} for s in level]
    lines += [{"side": side} for side in figures or () if side not in keys]
    return [line | figures[line["side"]] for line in lines] if figures else lines


def _entries(event: Any) -> list[Any]:
    return list(event.entries.order_by(F("card").asc(nulls_last=True), "id"))


def _firsts(event: Any) -> dict[int, Any]:
    firsts: dict[int, Any] = {}
    for entry in _entries(event):
        firsts.setdefault(entry.counts_for_id, entry)
    return firsts


def _has_handicap(played: list[Any]) -> bool:
    return all(entry.handicap is not None for entry in played)


def _net(entry: Any, net: bool) -> list[int]:
    each, spare = divmod((entry.handicap or 0) * net, 9)
    return [int(score) - each - (n < spare) for n, score in enumerate(entry.hole_scores.split())]


def _points(score: int) -> int:
    return sum(score < floor for floor in (10, 7, 4, 1, -2))


def _countback(scores: list[int]) -> tuple[int, ...]:
    return tuple(sum(scores[-holes:]) for holes in (9, 6, 3, 1))


class Migration(migrations.Migration):
    dependencies = [("clubs", "0009_stored_boards")]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
