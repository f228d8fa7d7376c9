"""A group's own page, and the ways into it."""

from dataclasses import replace
from datetime import date

from django.contrib.messages import success
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common import text
from common.ui.forms import flashing_refusals
from common.ui.links import absolute_url
from courses import cards, competitions
from courses.models import Status
from courses.presenting import tee_context
from friends.groups import chat, membership, messages, news
from friends.groups.days import DAY, read_day, read_month, week_of
from friends.groups.forms import NewGroupForm
from friends.groups.streaks import streaks
from friends.groups.tables import Period, Tables
from players.forms import NameForm
from players.models import Player
from players.repeats import creates
from players.visitors import as_player, is_that_you, next_url, visitor, with_player

_WEEKS_A_PAGE = 12


@creates
def new_group(request: HttpRequest) -> HttpResponse:
    form, day = NewGroupForm(request), competitions.day_for(request)
    if form.is_valid():
        with form.showing_refusals() as data, as_player(request, data.get("your_name", "")) as me:
            return redirect(membership.create(me, data["name"], *form.terms(), day))
    intro = _(
        "Send one link to family or friends. Everyone plays the daily course when they "
        "like, and the points add up to a winner each week."
    )
    template = "friends/groups/new.html"
    return form.page(_("Start a group"), _("Start the group"), template, intro=intro)


@with_player
def group(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    me = membership.in_group(player, code)
    today = competitions.today_for(request)
    assert today.day
    (standing,) = news.of_places([me], today.day)
    tables, board = standing.tables, standing.today
    # Someone further west has not missed a day that is still open.
    runs = streaks(tables.players_behind(), min(today.day, me.group.open_from))
    url = absolute_url(request, me.group.invite_path)
    others = [member for member in tables.members.values() if member.present and member != me]
    late = standing.yesterday and standing.yesterday.me
    context = {
        **tee_context(today, player),
        "me": me,
        "news": standing,
        "board": board,
        "more_to_play": not (board.me and board.me.position),
        "late": late if late and late.status == Status.PLAYING else None,
        "day_ends_in": competitions.seconds_left(request),
        "week": [replace(row, streak=runs.get(row.member.pk)) for row in standing.week],
        "streak": runs.get(me.pk),
        # refresh.js would not use it.
        "latest": None if "X-Refresh" in request.headers else _latest_week(tables),
        "alone": not others,
        "watchable": {m.player.pk for m in others if m.player and m.player.watchable},
        "url": url,
        "twice": tables.named_alike(me),
        "chat": chat.summary(me.group, board, standing.week, url),
    }
    return render(request, "friends/groups/group.html", context)


def _latest_week(tables: Tables) -> Period | None:
    """Or the month, if one has been won and no week has."""
    last = tables.group.open_from - DAY
    played = tables.last_played(week_of(tables.group.open_from)[0] - DAY) or last
    periods = tables.ended(played, last)
    return max(periods, key=lambda period: period.is_week, default=None)


@with_player
def winners(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    """Back from `?date=`, leaving out any stretch in which nobody played."""
    me, typed = membership.in_group(player, code), request.GET.get("date")
    tables, last = Tables(me.group), read_day(typed) if typed else date.max
    periods, earlier = [], None
    if played := tables.last_played(last):
        first = week_of(played)[0] - _WEEKS_A_PAGE * 7 * DAY
        periods = tables.ended(first, last)
        earlier = first - DAY if tables.last_played(first - DAY) else None
    context = {"me": me, "periods": periods, "earlier": earlier}
    return render(request, "friends/groups/winners.html", context)


@with_player
def month(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    me, first = membership.in_group(player, code), read_month(request.GET.get("month"))
    table = Tables(me.group).month(first)
    earlier = first - DAY if first > me.group.created.date() else None
    context = {"me": me, "month": first, "table": table, "earlier": earlier}
    return render(request, "friends/groups/month.html", context)


@require_POST
@with_player
def nudge(request: HttpRequest, player: Player, code: str, player_id: int) -> HttpResponse:
    me = membership.in_group(player, code)
    with flashing_refusals(request):
        messages.nudge(me, player_id, read_day(request.POST.get("date")))
        success(request, _("Nudged. Nobody gets more than one a day from here."))
    return redirect(next_url(request, me.group.get_absolute_url()))


def invite(request: HttpRequest, invite: str) -> HttpResponse:
    """Only its button joins, since chat apps fetch every link that they see."""
    group, player = membership.invited_to(invite), visitor(request)
    members = list(group.members.present().select_related("player").order_by("joined"))
    if any(member.player == player for member in members):
        return redirect(group)
    form = NameForm(request)
    if player:
        del form.fields["name"]
    today = competitions.today_for(request)
    to_play = not (player and today.cards.filter(player=player).exists())
    if form.is_valid():
        with form.showing_refusals() as data:
            name = player.name if player else text.clean(data["name"])
            if membership.named(group, name, player):
                return is_that_you(request, name)
            with as_player(request, name) as joiner:
                membership.join(group, joiner, competitions.day_for(request))
                playing = to_play and "play" in request.POST
                return redirect(cards.start(today, joiner) if playing else group)
    context = {"group": group, "form": form, "players": len(members), "to_play": to_play}
    return render(request, "friends/groups/invite.html", context)
