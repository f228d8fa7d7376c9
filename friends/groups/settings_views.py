"""A group's members: leaving, and the maker's few controls."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.text import isolate
from common.ui.links import absolute_url
from friends.groups import membership, new_phones
from friends.groups.forms import GroupNameForm
from friends.groups.tables import Tables
from players.models import Player
from players.visitors import with_player


@with_player
def members(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    """A POST renames the group."""
    me = membership.in_group(player, code)
    form = GroupNameForm(request, initial={"name": me.group.name})
    if request.method == "POST":
        membership.require_maker(me)
    if form.is_valid():
        with form.showing_refusals() as data:
            membership.rename(me, data["name"])
            return redirect(me.group)
    tables = Tables(me.group)
    present = [(m, tables.label(m)) for m in tables.members.values() if m.present]
    context = {"me": me, "form": form, "members": present}
    return render(request, "friends/groups/members.html", context)


@require_POST
@with_player
def leave(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    me = membership.in_group(player, code)
    message = _("You have left %(group)s.") % {"group": isolate(me.group.name)}
    membership.leave(me)
    messages.success(request, message)
    return redirect("home")


@require_POST
@with_player
def change_invite(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    me = membership.in_group(player, code)
    membership.change_invite(me)
    messages.success(request, _("The group has a new link. The old one no longer works."))
    return redirect(me.group)


@require_POST
@with_player
def remove(request: HttpRequest, player: Player, code: str, member_id: int) -> HttpResponse:
    me = membership.in_group(player, code)
    membership.require_maker(me)
    member = membership.fellow(me, member_id)
    name = Tables(me.group).label(member)
    membership.remove(me, member)
    message = _("%(name)s is out of the group. To keep them out under any name, change the link.")
    messages.success(request, message % {"name": isolate(name)})
    return redirect("group-members", code)


@require_POST
@with_player
def new_link(request: HttpRequest, player: Player, code: str, member_id: int) -> HttpResponse:
    me = membership.in_group(player, code)
    membership.require_maker(me)
    member = membership.fellow(me, member_id)
    path = reverse("group-personal-link", args=[new_phones.issue_link(me, member)])
    context = {"me": me, "name": Tables(me.group).label(member), "url": absolute_url(request, path)}
    return render(request, "friends/groups/new_link.html", context)
