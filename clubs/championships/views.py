"""A championship’s pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs import access
from clubs.events.board_views import board_page_context
from clubs.guards import for_members
from clubs.models import Championship, Member


@for_members(access.at_championship)
def championship(request: HttpRequest, me: Member, contest: Championship) -> HttpResponse:
    rounds = contest.events.select_related("competition__course").order_by("round_number")
    context = board_page_context(request, me, contest) | {"events": rounds}
    return render(request, "clubs/championship.html", context)
