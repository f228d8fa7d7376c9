"""A knockout's page, and awarding a match."""

from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from clubs import access
from clubs.boards import previews
from clubs.boards.views import page_context
from clubs.contests.managing import deletable
from clubs.events.forms import ReasonForm
from clubs.guards import for_members, for_organisers, holding_the_club
from clubs.knockouts import bracket, rulings
from clubs.knockouts.advancing import Bracket
from clubs.models import Knockout, Member
from clubs.templatetags.clubs import seed_name
from common.text import isolate
from common.ui.forms import Explained, Options


@for_members(access.at_knockout)
def page(request: HttpRequest, me: Member, knockout: Knockout) -> HttpResponse:
    drawn = Bracket(knockout)
    context = page_context(request, me, knockout, [bracket.Draw(drawn)]) | {
        "champion": drawn.champion,
        "match": bracket.match_of(drawn, me),
        "current": drawn.events[bracket.current_round(drawn)],
        "events": drawn.events,
    }
    if me.organiser:
        context |= {"awardable": rulings.awardable(drawn), "deletable": deletable(knockout)}
    return render(request, "clubs/knockout.html", context)


@for_organisers(access.at_knockout)
@holding_the_club
def award(request: HttpRequest, me: Member, knockout: Knockout, match_id: int) -> HttpResponse:
    match = rulings.find_match(knockout, match_id)
    form = ReasonForm(request)
    seeds = [seed for seed in (match.first, match.second) if seed]
    sides = [(seed.pk, isolate(str(seed))) for seed in seeds]
    form.fields["winner"] = forms.TypedChoiceField(
        label=_("Who goes on?"),
        choices=[(seed.pk, Explained(seed_name(seed), "")) for seed in seeds],
        coerce=int,
        widget=Options,
    )
    form.order_fields(["winner"])
    rule = partial(rulings.award, me, knockout, match_id)
    changes = [
        (_("If %(name)s goes on") % {"name": name}, rows)
        for seed, name in sides
        if match.result
        for _board, rows in previews.of(me.club, [knockout], partial(rule, seed, "-"))
    ]
    words = {"heading": _("Award a match"), "button": _("Award the match")}
    back = knockout.get_absolute_url()
    return previews.page(request, form, lambda: changes, rule, back=back, **words)
