"""The page on which an organiser picks teams, for an event or a season."""

from collections import defaultdict

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from clubs.events import teams
from clubs.guards import holding_the_club
from clubs.handicaps import records
from clubs.models import Event, Member, Season
from common.text import name_key
from common.ui.forms import Form, text_field


class TeamsForm(Form):
    size = forms.TypedChoiceField(
        label=_("Players in a team"),
        choices=[(n, n) for n in teams.SIZES],
        coerce=int,
        initial=4,
        required=False,
    )
    count = forms.IntegerField(
        label=_("Scores that count on each hole"),
        initial=2,
        help_text=_("With 1, a team’s best score is its score: better ball."),
    )


class ByHandForm(Form):
    count = TeamsForm.base_fields["count"]

    def __init__(self, request: HttpRequest, contest: Event | Season, members: list[Member]):
        places = dict(contest.teams.values_list("players", "name"))
        self.members = {f"member-{member.pk}": member for member in members}
        stored = {name: places.get(member.pk, "") for name, member in self.members.items()}
        self.names = sorted(set(filter(None, stored.values())))
        editing = stored | {"count": contest.team_count or 2}
        super().__init__(
            request, bound="balance" not in request.POST, editing=editing, auto_id="%s"
        )
        for name, member in self.members.items():
            self.fields[name] = text_field(member.name, required=False)
            self.fields[name].widget.attrs["list"] = "teams"

    def member_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.members]

    def line_ups(self) -> list[teams.LineUp]:
        """A team's name may be typed in any case."""
        names: dict[str, str] = {}
        players = defaultdict(list)
        for field, member in self.members.items():
            typed = self.cleaned_data[field]
            if key := name_key(typed[:200]):
                names.setdefault(key, typed)
                players[key].append(member)
        return [(name, players[key]) for key, name in names.items()]


@holding_the_club
def pick(request: HttpRequest, me: Member, contest: Event | Season) -> HttpResponse:
    members = list(me.club.active_members)
    initial = {"count": contest.team_count or 2}
    balancing = TeamsForm(request, bound="balance" in request.POST, initial=initial)
    by_hand = ByHandForm(request, contest, members)
    form = balancing if balancing.is_bound else by_hand
    if form.is_valid():
        with form.showing_refusals() as data:
            if form is balancing:
                line_ups = teams.balanced(
                    records.best_first_in(contest, members), data["size"] or 4
                )
            else:
                line_ups = by_hand.line_ups()
            teams.pick(me, contest, data["count"], line_ups)
            return redirect(contest.get_absolute_url() + ("?board=teams" if line_ups else ""))
    context = {"me": me, "contest": contest, "form": balancing, "by_hand": by_hand}
    return render(request, "clubs/teams.html", context | {"locked": not teams.can_change(contest)})
