"""The home page and the health check."""

from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs.access import open_events
from courses import boards, claims, closing, competitions
from courses.presenting import tee_context
from players.forms import NameForm
from players.visitors import visitor


def home(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    today = competitions.today()
    context = {
        **tee_context(today, player),
        "form": NameForm(request, bound=False),
        "leaders": boards.leaderboard(today)["rows"][:5],
    }
    if player:
        claims.claim(request, player)
        closing.settle_for(player)
        live = player.cards.playing().exclude(competition=today)
        context["rounds"] = live.select_related("competition").order_by("-id")[:20]
        context["events"] = open_events(player)
        context["made"] = player.courses.order_by("-id")[:5]
    return render(request, "golfsite/home.html", context)


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("the database is not answering\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
