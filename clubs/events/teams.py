"""Picking the teams of an event or a whole season."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import ceil

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs import log
from clubs.locking import changing, refresh_boards
from clubs.models import Event, Member, Season, Team
from common import text
from common.errors import Conflict, Refusal
from common.personal import Merge

PICKED = log.Action("teams_picked", gettext_lazy("%(actor)s changed the teams of %(name)s"))

SIZES = range(2, 9)

# A team's name and its members.
LineUp = tuple[str, Collection[Member]]


def pick(organiser: Member, contest: Event | Season, count: int, teams: Sequence[LineUp]) -> None:
    """No teams clears them. A season's go to each of its events that nobody has started."""
    teams = [(text.clean(name, field="teams"), players) for name, players in teams]
    _check_repeats(teams)
    if teams and count < 1:
        message = _("Count 1 to %(most)s scores on each hole.") % {"most": SIZES[-1]}
        raise Refusal("bad_count", message, field="count")
    with changing(organiser.club, contest):
        if not can_change(contest):
            raise Conflict("teams_locked", _("The teams locked when the first card started."))
        before = _as_they_stand(contest)
        # A team that a removal has left short must not hold up every other change.
        excused = before if count <= (contest.team_count or 0) else {}
        _check_sizes(count, [team for team in teams if frozenset(team[1]) not in excused])
        if isinstance(contest, Season):
            _follow_renames(contest, before, teams)
            for event in contest.events.not_closed().exclude(pk__in=contest.events.started()):
                _replace(event, count, teams)
        _replace(contest, count, teams)
        PICKED.record(organiser, name=contest.name)
        refresh_boards(organiser.club)


def can_change(contest: Event | Season) -> bool:
    if isinstance(contest, Season):
        return contest.ended is None
    return not (contest.knockout_id or contest.competition.closed or contest.entries.exists())


def balanced(best_first: Sequence[Member], size: int) -> list[LineUp]:
    """Teams of about `size`, picked back and forth so that the first pick also has the last."""
    count = max(1, min(ceil(len(best_first) / size), len(best_first) // SIZES.start))
    teams: list[list[Member]] = [[] for _team in range(count)]
    for index, member in enumerate(best_first):
        lap, turn = divmod(index, count)
        teams[-1 - turn if lap % 2 else turn].append(member)
    return [(_("Team %(number)s") % {"number": n}, team) for n, team in enumerate(teams, start=1)]


def copy_from(season: Season, event: Event) -> None:
    teams = season.teams.prefetch_related("players").order_by("id")
    _replace(event, season.team_count or 1, [(team.name, team.players.all()) for team in teams])


def _as_they_stand(contest: Event | Season) -> dict[frozenset[Member], str]:
    """Each team's name, by those of its players who are still members."""
    teams = contest.teams.prefetch_related("players")
    lines = ((frozenset(m for m in team.players.all() if m.active), team.name) for team in teams)
    return {players: name for players, name in lines if players}


def _follow_renames(
    season: Season, before: dict[frozenset[Member], str], teams: Sequence[LineUp]
) -> None:
    """A season knows a team by its name, so the same players' earlier weeks take a new one."""
    earlier, names = Team.objects.filter(event__season=season), [name for name, _players in teams]
    for name, players in teams:
        old = before.get(frozenset(players))
        if old and old not in names and not earlier.filter(name=name).exists():
            earlier.filter(name=old).update(name=name)


def _replace(contest: Event | Season, count: int, teams: Sequence[LineUp]) -> None:
    contest.teams.all().delete()
    owner = {"season" if isinstance(contest, Season) else "event": contest}
    made = Team.objects.bulk_create(Team(name=name, **owner) for name, _players in teams)
    Team.players.through.objects.bulk_create(
        Team.players.through(team=team, member=member)
        for team, (_name, players) in zip(made, teams, strict=True)
        for member in players
    )
    contest.team_count = count if teams else None
    contest.save(update_fields=["team_count"])


def _check_repeats(teams: Sequence[LineUp]) -> None:
    names = Counter(text.name_key(name) for name, _players in teams)
    members = Counter(member for _name, players in teams for member in players)
    for name, _players in teams:
        if names[text.name_key(name)] > 1:
            message = _("Two teams are called %(team)s.") % {"team": text.isolate(name)}
            raise Refusal("bad_teams", message)
    for member, places in members.items():
        if places > 1:
            message = _("%(name)s is listed twice.") % {"name": text.isolate(member.name)}
            raise Refusal("bad_teams", message)


def _check_sizes(count: int, teams: Sequence[LineUp]) -> None:
    for name, players in sorted(teams, key=lambda team: len(team[1])):
        about = {"team": text.isolate(name), "size": len(players)}
        if len(players) not in SIZES:
            message = _("A team has 2 to 8 players: %(team)s has %(size)s.")
            raise Refusal("bad_teams", message % about)
        if len(players) < count:
            message = _("%(team)s has only %(size)s players, so it could never get a position.")
            limit = _("Count 1 to %(most)s scores on each hole.") % {"most": len(players)}
            raise Refusal("bad_count", f"{message % about} {limit}", field="count")


def merge_teams(places: object, merge: Merge[Member]) -> None:
    """The kept record's team, or else the other's, with whichever card counts."""
    theirs = Team.players.through.objects.exclude(team__event__result_stored=True)
    for place in theirs.filter(member=merge.gone).select_related("team"):
        alike = {"event": place.team.event_id, "season": place.team.season_id}
        if not merge.kept.teams.filter(**alike).exists():
            place.team.players.add(merge.kept)
        place.delete()
    for team in merge.kept.teams.filter(event__result_stored=False).order_by("id"):
        elsewhere = merge.kept.entries.filter(event=team.event_id).exclude(team=team)
        if elsewhere.filter(card__ranked=True).exists():
            sentence = _("%(event)s: the card that counts will count for %(team)s.")
            names = {"event": text.isolate(str(team.event)), "team": text.isolate(team.name)}
            merge.changes.append(sentence % names)
        elsewhere.update(team=team)
