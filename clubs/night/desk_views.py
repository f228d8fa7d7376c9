"""The organiser's button, and their one page for the night."""

from django.contrib.messages import success
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs import access
from clubs.boards import tabs
from clubs.boards.views import feed_of
from clubs.events import messages, planning
from clubs.guards import for_organisers
from clubs.locking import changing
from clubs.members import removal
from clubs.models import Event, Member
from clubs.night import door, podium, running
from clubs.night.room import Room
from common.errors import Refusal
from common.ui.forms import flashing_refusals


@require_POST
@for_organisers()
def start(request: HttpRequest, me: Member) -> HttpResponse:
    with flashing_refusals(request):
        return redirect("night", running.start(me).code)
    return redirect(me.club)


@for_organisers(access.at_event)
def desk(request: HttpRequest, me: Member, event: Event) -> HttpResponse:
    if event.knockout or event.competition.cancelled:
        return redirect(event)
    if request.method == "POST":
        with flashing_refusals(request):
            _act(request, me, event)
        return redirect(request.path)
    competition, every = event.competition, tabs.rankings(event)
    room = Room(every[0])
    context = {
        "me": me,
        "event": event,
        "competition": competition,
        "room": room,
        "feed": feed_of(event),
    }
    if competition.closed:
        results = podium.results(room, every)
        context |= {"results": results, "chat_text": podium.chat_text(me.club.name, results)}
    else:
        context |= {
            "asking": door.asking(event),
            "held": running.is_held(competition),
            "start_can_move": running.start_can_move(event),
            "extra": running.EXTRA.seconds // 60,
        }
    return render(request, "clubs/night/desk.html", context)


def _act(request: HttpRequest, me: Member, event: Event) -> None:
    match request.POST.get("do"):
        case "hold":
            running.hold(me, event)
        case "release":
            running.release(me, event)
        case "extend":
            running.extend(me, event)
        case "close":
            planning.close_now(me, event)
        case "nudge":
            with changing(me.club):
                messages.nudge(me, event)
            success(request, _("Nudged. Nobody gets more than one a day from here."))
        case "let-in" | "decline" as answer:
            _answer(request, me, event, yes=answer == "let-in")
        case _:
            raise Refusal("bad_request", _("Nothing was chosen."))


def _answer(request: HttpRequest, me: Member, event: Event, *, yes: bool) -> None:
    """Only those whom the page showed, and who are still asking."""
    shown = " ".join(request.POST.getlist("members")).split()
    for member, _who in door.asking(event):
        if str(member.pk) in shown:
            with flashing_refusals(request):
                if yes:
                    door.let_in(me, event, member)
                elif member.waiting:
                    removal.remove(me, member)
