"""Two of the four doors: Today, and Friends and clubs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from courses import boards, claims, competitions
from courses.presenting import tee_context
from home import company
from home.news import for_player
from players import offers
from players.forms import NameForm
from players.visitors import visitor


def home(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    today = competitions.today_for(request)
    board = boards.leaderboard(today, player=player)
    context = {
        **tee_context(today, player),
        "form": NameForm(request, bound=False),
        "board": board,
        "leaders": [row for row in board.rows[:5] if row.position],
        "day_ends_in": competitions.seconds_left(request),
    }
    if player:
        context |= for_player(player, today) | {"offered": offers.waiting(player)}
    else:
        context["made"] = claims.unclaimed(request)
    return render(request, "home/home.html", context)


def friends(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    day = competitions.day_for(request)
    context = company.of(player, day) if player else {"made": claims.unclaimed(request)}
    return render(request, "home/friends.html", context)
