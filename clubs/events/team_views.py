"""The page on which an organiser picks teams, for an event or a season."""

from collections import defaultdict

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from clubs.events import teams
from clubs.handicaps import records
from clubs.models import Event, Member, Season
from common.text import name_key
from common.ui.forms import Form
from golfengine import Rules
from golfengine.scoring.formats.teams import SIZES


class TeamsForm(Form):
    size = forms.TypedChoiceField(
        label=_("Players in a team"),
        choices=[(n, n) for n in SIZES],
        coerce=int,
        initial=4,
        required=False,
    )
    count = forms.IntegerField(
        label=_("Scores that count on each hole"),
        initial=2,
        help_text=_("With 1, a team’s best score is its score: better ball."),
    )


def pick(request: HttpRequest, me: Member, contest: Event | Season) -> HttpResponse:
    members = list(me.club.active_members)
    typed = dict(contest.teams.values_list("players", "name"))
    form = TeamsForm(request, initial={"count": contest.team_count or 2})
    if request.method == "POST" and "balance" not in request.POST:
        typed = {member.pk: request.POST.get(f"member-{member.pk}", "") for member in members}
    if form.is_valid():
        with form.showing_refusals() as data:
            if "balance" in request.POST:
                event = contest if isinstance(contest, Event) else contest.events.last()
                rules = event.competition.course.rule_set if event else Rules(me.club.rules)
                line_ups = teams.balanced(records.best_first(members, rules), data["size"] or 4)
            else:
                line_ups = _line_ups(members, typed)
            teams.pick(me, contest, data["count"], line_ups)
            return redirect(contest.get_absolute_url() + ("?board=teams" if line_ups else ""))
    context = {
        "me": me,
        "contest": contest,
        "form": form,
        "locked": not teams.can_change(contest),
        "members": [(member, typed.get(member.pk, "")) for member in members],
        "names": sorted(set(filter(None, typed.values()))),
    }
    return render(request, "clubs/teams.html", context)


def _line_ups(members: list[Member], typed: dict[int, str]) -> list[teams.LineUp]:
    """A team's name may be typed in any case."""
    names: dict[str, str] = {}
    players = defaultdict(list)
    for member in members:
        if key := name_key(typed[member.pk][:200]):
            names.setdefault(key, typed[member.pk])
            players[key].append(member)
    return [(name, players[key]) for key, name in names.items()]
