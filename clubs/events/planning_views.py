"""An organiser changes, closes or cancels an event."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs import access
from clubs.events import planning
from clubs.events.forms import ChangeForm
from clubs.guards import for_organisers
from clubs.models import Event, Member
from common.text import isolate
from common.ui.forms import flashing_refusals


@for_organisers(access.at_event)
def change(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    if event.competition.closed or event.competition.cancelled:
        messages.error(request, _("This event is over, so it can no longer be changed."))
        return redirect(event)
    with timezone.override(me.club.zone):
        form = ChangeForm(request, event)
        if form.is_valid():
            with form.showing_refusals():
                planning.change(me, event, form.terms())
                return redirect(event.knockout or event)
        context = {"me": me, "form": form, "event": event, "locked": planning.locked(event)}
        return render(request, "clubs/event_form.html", context)


@require_POST
@for_organisers(access.at_event)
def close(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    with flashing_refusals(request):
        planning.close_now(me, event)
    return redirect(event)


@require_POST
@for_organisers(access.at_event)
def cancel(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    name = {"name": isolate(event.name)}
    with flashing_refusals(request):
        if "restore" in request.POST:
            planning.restore(me, event)
            messages.success(request, _("%(name)s is on again.") % name)
        else:
            planning.cancel(me, event)
            messages.success(request, _("%(name)s is cancelled.") % name)
    return redirect(event.season or event.round_of or me.club)
