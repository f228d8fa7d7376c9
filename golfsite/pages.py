"""The home page and the health check."""

from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from courses import boards, claims, competitions
from courses.presenting import tee_context
from friends.groups.days import seconds_left
from history.home import for_player
from players import offers
from players.forms import NameForm
from players.visitors import visitor


def home(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    today = competitions.today()
    context = {
        **tee_context(today, player),
        "form": NameForm(request, bound=False),
        "board": boards.leaderboard_for(today, player),
        "day_ends_in": seconds_left(today),
    }
    if player:
        context |= for_player(player, today) | {"offered": offers.waiting(request, player)}
    else:
        context["made"] = claims.unclaimed(request)
    return render(request, "golfsite/home.html", context)


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return HttpResponse("the database is not answering\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
