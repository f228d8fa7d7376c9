"""A group's own page, and the ways into it."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common import text
from common.ui.links import absolute_url
from courses import competitions
from courses.presenting import tee_context
from friends.groups import chat, membership
from friends.groups.days import day_of, read_month, seconds_left
from friends.groups.forms import NewGroupForm
from friends.groups.streaks import streaks
from friends.groups.tables import Tables
from players.forms import NameForm
from players.models import Player
from players.repeats import creates
from players.visitors import as_player, is_that_you, visitor, with_player


@creates
def new_group(request: HttpRequest) -> HttpResponse:
    form = NewGroupForm(request)
    if form.is_valid():
        with form.showing_refusals() as data, as_player(request, data.get("your_name", "")) as me:
            return redirect(membership.create(me, data["name"]))
    context = {
        "form": form,
        "heading": _("Start a group"),
        "intro": _(
            "Send one link to family or friends. Everyone plays the daily course when they "
            "like, and the points add up to a winner each month."
        ),
        "button": _("Start the group"),
    }
    return render(request, "common/form_page.html", context)


@with_player
def group(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    me = membership.in_group(player, code)
    tables, today = Tables(me.group), competitions.today()
    day = day_of(today.code)
    board, table = tables.daily(today, player), tables.month(day.replace(day=1))
    runs = streaks(tables.players_behind())
    url = absolute_url(request, me.group.invite_path)
    others = [member for member in tables.members.values() if member.present and member != me]
    context = {
        **tee_context(today, player),
        "me": me,
        "board": board,
        "month": day,
        "day_ends_in": seconds_left(today),
        "table": [(row, runs.get(row.member.pk, 0)) for row in table],
        # A year of cards, which refresh.js would not use.
        "winners": [] if "X-Refresh" in request.headers else tables.winners(),
        "alone": not others,
        "watchable": {m.player.pk for m in others if m.player and m.player.watchable},
        "url": url,
        "twice": tables.named_alike(me),
        "chat": chat.summary(me.group, day, board, table, url),
    }
    return render(request, "friends/groups/group.html", context)


@with_player
def month(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    me, first = membership.in_group(player, code), read_month(request.GET.get("month"))
    table = [(row, 0) for row in Tables(me.group).month(first)]
    earlier = first - timedelta(days=1) if first > me.group.created.date() else None
    context = {"me": me, "month": first, "table": table, "earlier": earlier}
    return render(request, "friends/groups/month.html", context)


def invite(request: HttpRequest, invite: str) -> HttpResponse:
    """Only its button joins, since chat apps fetch every link that they see."""
    group, player = membership.invited_to(invite), visitor(request)
    members = list(group.members.present().select_related("player").order_by("joined"))
    if any(member.player == player for member in members):
        return redirect(group)
    form = NameForm(request)
    if player:
        del form.fields["name"]
    if form.is_valid():
        with form.showing_refusals() as data:
            name = player.name if player else text.clean(data["name"])
            if membership.named(group, name, player):
                return is_that_you(request, name)
            with as_player(request, name) as joiner:
                membership.join(group, joiner)
                return redirect(group)
    context = {"group": group, "form": form, "players": len(members)}
    return render(request, "friends/groups/invite.html", context)
