"""An event's page, and what members and organisers do on it."""

from functools import partial

from django.contrib.messages import success
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs import access
from clubs.boards import previews, tabs
from clubs.boards.standings import standings
from clubs.boards.views import page_context
from clubs.contests.managing import deletable
from clubs.events import entries, field, messages, planning, rulings, teams
from clubs.events.forms import ReasonForm
from clubs.guards import for_members, for_organisers, holding_the_club
from clubs.handicaps import records
from clubs.knockouts import bracket
from clubs.knockouts.advancing import Bracket
from clubs.knockouts.rulings import left_standing
from clubs.models import Entry, Event, Knockout, Member
from clubs.overview import Place
from common.text import isolate, shown_name
from common.ui.forms import flashing_refusals
from courses.cards import may_study
from players.visitors import next_url


@for_members(access.at_event)
def page(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    competition = event.competition
    if request.method == "POST":
        with flashing_refusals(request):
            return redirect(entries.start(me, event))
        return redirect(event)
    latecomers = field.latecomers(event) if competition.live else []
    result, study = standings(event), may_study(competition, me.player)
    drawn = Bracket(event.knockout) if event.knockout else None
    every = [bracket.Draw(drawn)] if drawn else tabs.of_field(result)
    context = page_context(request, me, event, every, study=study)
    started = [each for each in result.field if each.entry.card_id]
    context |= {
        "event": event,
        "competition": competition,
        "may_study": study,
        "event_path": event.get_absolute_url(),
        # The winner named is the winner of the leaderboard that is showing.
        "result": context["tab"] if "live" in context else every[0],
        "entry": event.attempt_of(me),
        "in_the_field": competition.live and field.is_yet_to_play(event, me),
        "why_not": entries.why_not_in_the_field(event),
        "waiting": me in latecomers,
        "handicap": event.net and records.record_of(me, competition.course.rule_set).playing_text,
        "team": event.team_count and event.teams.filter(players=me).first(),
        "match": drawn and bracket.match_of(drawn, me, event),
    }
    if competition.closed and "live" in context:
        mine, among = context["board"].me, context["board"].finishers
        context["place"] = Place(mine, among) if mine and mine.position else None
    if me.organiser:
        context |= {
            "asking": me.club.members.pending().count(),
            "may_nudge": competition.live and field.awaited(event).exclude(pk=me.pk).exists(),
            "restorable": planning.restorable(event),
            "deletable": not started and deletable(event),
            "latecomers": latecomers,
            "started": sorted(
                ((shown_name(it.name), result.person(it), it.entry) for it in started),
                key=lambda each: each[0].casefold(),
            ),
            "picking_teams": teams.can_change(event),
        }
    return render(request, "clubs/event.html", context)


@require_POST
@for_members(access.at_event)
def withdraw(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    entries.withdraw(me, event)
    return redirect(event)


@require_POST
@for_members(access.at_event)
def play_course(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    return redirect(planning.open_course(event))


@require_POST
@for_organisers(access.at_event)
def admit(
    request: HttpRequest, me: Member, event: Event, member_id: int | None = None
) -> HttpResponse:
    entries.admit(me, event, member_id)
    return redirect(next_url(request, event.get_absolute_url()))


@require_POST
@for_organisers(access.at_event)
@holding_the_club
def nudge(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    with flashing_refusals(request):
        messages.nudge(me, event)
        success(request, _("Nudged. Nobody gets more than one a day from here."))
    return redirect(event)


@for_organisers(access.at_event)
@holding_the_club
def ruling(request: HttpRequest, me: Member, event: Event, card_id: int, out: bool) -> HttpResponse:
    entry = rulings.entry_with(event, card_id)
    name = {"name": isolate(str(entry))}
    rule = partial(rulings.disqualify if out else rulings.reinstate, me, event, card_id)
    closed = [event, event.season, event.championship] if event.result_stored else []
    contests = [event.knockout] if event.knockout else closed
    return previews.page(
        request,
        ReasonForm(request),
        lambda: previews.of(me.club, contests, partial(rule, "-")),
        rule,
        # What a round leads to may still be in play.
        as_of=previews.moment(me.club) if closed and not event.round_of else "",
        heading=(_("Disqualify %(name)s") if out else _("Reinstate %(name)s")) % name,
        button=_("Disqualify") if out else _("Reinstate"),
        danger=out,
        back=event.get_absolute_url(),
        **(_in_a_knockout(event.knockout, entry, out) if event.knockout else {}),
    )


def _in_a_knockout(knockout: Knockout, entry: Entry, out: bool) -> dict[str, str]:
    """What the ruling's page has to add, where the ruling comes too late to change the draw."""
    stands, match = left_standing(knockout, entry)
    if not (out and match):
        return {"intro": _("This does not change who goes on.")} if stands else {}
    intro = _("%(name)s still goes on. To put them out, award their match to the opponent.")
    award = reverse("award-match", args=[knockout.code, match.pk])
    return {"intro": intro % {"name": isolate(str(entry))}, "award": award}
