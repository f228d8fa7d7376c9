"""An event's page, and what members and organisers do on it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from clubs import access
from clubs.events import entries, field, planning
from clubs.events.board_views import board_page_context
from clubs.events.forms import FORMATS, ReasonForm
from clubs.guards import for_members, for_organisers
from clubs.handicaps import records
from clubs.models import Event, Member
from common.ui.forms import flashing_refusals
from golfengine.scoring.formats import Format


@for_members(access.at_event)
def page(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    competition = event.competition
    if request.method == "POST":
        with flashing_refusals(request):
            return redirect(entries.start(me, event))
        return redirect(event)
    latecomers = field.latecomers(event) if competition.live else []
    cards = event.entries.filter(card__isnull=False).select_related("card")
    context = board_page_context(request, me, event) | {
        "event": event,
        "competition": competition,
        "format": FORMATS[Format(event.format)],
        "entry": cards.filter(member=me).order_by("card").first(),
        "in_the_field": me in field.yet_to_play(event),
        "waiting": me in latecomers,
        "handicap": records.record_of(me, competition.course.rule_set).playing_text,
    }
    if me.organiser:
        context |= {
            "asking": me.club.members.pending().count(),
            "restorable": planning.restorable(event),
            "latecomers": latecomers,
            "cards": cards.order_by("card__name_key"),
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
    return redirect(event)


@for_organisers(access.at_event)
def ruling(request: HttpRequest, me: Member, event: Event, card_id: int, out: bool) -> HttpResponse:
    entry = entries.entry_with(event, card_id)
    form = ReasonForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            (entries.disqualify if out else entries.reinstate)(me, event, card_id, data["reason"])
            messages.success(request, "The board is updated, and your reason is in the log.")
            return redirect(event)
    verb = "Disqualify" if out else "Reinstate"
    context = {"form": form, "heading": f"{verb} {entry}", "button": verb, "danger": out}
    return render(request, "common/form_page.html", context | {"back": event.get_absolute_url()})
