"""Two of the four doors: Today, and Friends and clubs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from courses import boards, claims, competitions
from courses.presenting import tee_context
from home import company, groups
from home.news import for_player
from players import offers
from players.forms import NameForm
from players.visitors import visitor


def home(request: HttpRequest) -> HttpResponse:
    player, today = visitor(request), competitions.day_for(request)
    came_from = groups.just_played(player, request.GET.get("after", "")) if player else None
    daily = came_from.competition if came_from else competitions.today_for(request)
    board = boards.leaderboard(daily, player=player)
    context = {
        **tee_context(daily, player),
        "form": NameForm(request, bound=False),
        "board": board,
        "leaders": (leaders := [row for row in board.rows[:5] if row.position]),
        "any_tied": any(row.tied for row in leaders),
        "today": today,
        "day_ends_in": competitions.seconds_left(request),
        "arriving": came_from and "X-Refresh" not in request.headers,
    }
    if player:
        glances = groups.glances(request, player, daily.day or today)
        context |= for_player(player, daily) | {
            "offered": offers.waiting(player),
            "glances": glances,
            "standing": glances[0].news.today if glances else board,
            "holes_left": any(not glance.chat for glance in glances),
        }
    else:
        context["made"] = claims.unclaimed(request)
    return render(request, "home/home.html", context)


def friends(request: HttpRequest) -> HttpResponse:
    player, today = visitor(request), competitions.day_for(request)
    context = company.of(player, today) if player else {"made": claims.unclaimed(request)}
    return render(request, "home/friends.html", context)
