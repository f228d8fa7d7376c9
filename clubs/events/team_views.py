"""The page on which an organiser picks teams, for an event or a season."""

from collections import defaultdict

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from clubs.assigning import AssigningForm
from clubs.events import teams
from clubs.guards import holding_the_club
from clubs.handicaps import records
from clubs.models import Event, Member, Season
from common.text import name_key

_USUAL_SIZE = 4
_TEAM = {"type": "text", "autocomplete": "off", "dir": "auto", "list": "teams"}


class TeamsForm(AssigningForm):
    count = forms.IntegerField(
        label=_("Scores that count on each hole"),
        help_text=_("With 1, a team’s best score is its score: better ball."),
    )
    size = forms.TypedChoiceField(
        label=_("Players in a team"),
        choices=[(n, n) for n in teams.SIZES],
        coerce=int,
        initial=_USUAL_SIZE,
        required=False,
    )

    def __init__(self, request: HttpRequest, contest: Event | Season) -> None:
        places = defaultdict(str, contest.teams.values_list("players", "name"))
        self.contest, self.names = contest, sorted(set(places.values()))
        super().__init__(request, contest.club, places, _TEAM, count=contest.team_count or 2)

    def line_ups(self) -> list[teams.LineUp]:
        if self.balancing:
            best_first = records.best_first_in(self.contest, list(self.members.values()))
            return teams.balanced(best_first, self.cleaned_data["size"] or _USUAL_SIZE)
        # A team's name may be typed in any case.
        names: dict[str, str] = {}
        players = defaultdict(list)
        for member, typed in self.typed().items():
            if key := name_key(typed[:200]):
                names.setdefault(key, typed)
                players[key].append(member)
        return [(name, players[key]) for key, name in names.items()]


@holding_the_club
def pick(request: HttpRequest, me: Member, contest: Event | Season) -> HttpResponse:
    form = TeamsForm(request, contest)
    if form.is_valid():
        with form.showing_refusals() as data:
            teams.pick(me, contest, data["count"], line_ups := form.line_ups())
            return redirect(contest.get_absolute_url() + ("?board=teams" if line_ups else ""))
    context = {"me": me, "contest": contest, "form": form, "locked": not teams.can_change(contest)}
    return render(request, "clubs/teams.html", context)
