"""A group's members: leaving, and the maker's few controls."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.languages.formats import date_text
from common.personal import links
from common.text import isolate
from common.ui.forms import flashing_refusals
from courses.competitions import day_for
from friends.groups import membership, places
from friends.groups.forms import GroupNameForm, TermsForm
from friends.groups.tables import Tables
from players.models import Player
from players.visitors import with_player


@with_player
def members(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    """A POST renames the group."""
    me = membership.in_group(player, code)
    form = GroupNameForm(request, editing={"name": me.group.name})
    if request.method == "POST":
        membership.require_maker(me)
    if form.is_valid():
        with form.showing_refusals() as data:
            membership.rename(me, data["name"])
            return redirect(me.group)
    tables = Tables(me.group)
    present = [(m, tables.label(m)) for m in tables.members.values() if m.present]
    chosen = {"holes": me.group.holes, "strokes": "yes" if me.group.strokes else "no"}
    terms = TermsForm(request, bound=False, initial=chosen)
    context = {"me": me, "form": form, "terms": terms, "members": present}
    return render(request, "friends/groups/members.html", context)


@require_POST
@with_player
def change_terms(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    me, form = membership.in_group(player, code), TermsForm(request)
    membership.require_maker(me)
    if "decline" in request.POST:
        membership.decline_short(me)
    elif form.is_valid():
        starts = membership.change_terms(me, *form.terms(), day_for(request))
        message = _("Saved. It starts on %(date)s.") % {"date": date_text(starts, "day")}
        messages.success(request, message)
    else:
        messages.error(request, str(next(iter(form.errors.values()))[0]))
    return redirect(me.group)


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


@with_player
def same_person(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    """The maker picks two members, sees both, and says that they are one."""
    me = membership.in_group(player, code)
    membership.require_full_maker(me)
    picked = [each for each in request.GET.getlist("member") if each.isdecimal() and len(each) < 19]
    two = list(me.group.members.present().filter(pk__in=picked[:3]).select_related("player"))
    if len(two) != 2:
        messages.error(request, _("Choose two different people."))
        return redirect("group-members", code)
    kept, gone = places.in_order_of_keeping(me, *two)
    if request.method == "POST":
        with flashing_refusals(request):
            places.merge(me, kept, gone, request.POST.get("agreed", ""))
            return redirect(me.group)
    changes, tables = places.plan_merge(me, kept, gone), Tables(me.group)
    context = {
        "me": me,
        "both": [(member, tables.label(member)) for member in (kept, gone)],
        "changes": changes,
        "signature": links.signature(changes),
    }
    return render(request, "friends/groups/same_person.html", context)


@require_POST
@with_player
def undo_new_maker(request: HttpRequest, player: Player, member_id: int) -> HttpResponse:
    member = places.undo(player, member_id)
    messages.success(
        request, _("Welcome back to %(group)s.") % {"group": isolate(member.group.name)}
    )
    return redirect(member.group)
