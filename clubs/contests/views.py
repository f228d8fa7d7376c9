"""Renaming, deleting and publishing any contest, and the page that its public link opens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.boards import tabs
from clubs.boards import views as boards
from clubs.contests import managing
from clubs.contests.forms import NameForm
from clubs.guards import Finder, for_members, for_organisers
from clubs.models import Contest, Member
from clubs.night.screen_views import screen
from common.text import isolate
from common.ui.forms import flashing_refusals


def rename(request: HttpRequest, me: Member, contest: Contest) -> HttpResponse:
    form = NameForm(request, editing={"name": contest.name})
    if form.is_valid():
        with form.showing_refusals() as data:
            managing.rename(me, contest, data["name"])
            return redirect(contest)
    return form.page(_("Rename"), _("Rename"), back=contest.get_absolute_url())


@require_POST
def delete(request: HttpRequest, me: Member, contest: Contest) -> HttpResponse:
    back = contest.get_absolute_url()
    with flashing_refusals(request):
        managing.delete(me, contest)
        messages.success(request, _("%(name)s is deleted.") % {"name": isolate(contest.name)})
        return redirect(me.club)
    return redirect(back)


@require_POST
def publish(request: HttpRequest, me: Member, contest: Contest) -> HttpResponse:
    managing.publish(me, contest, on="off" not in request.POST)
    return redirect(f"{contest.get_absolute_url()}#organiser")


def public_results(request: HttpRequest, secret: str) -> HttpResponse:
    contest = managing.published(secret)
    context = boards.chosen(request, contest, [tab for tab in tabs.of(contest) if tab.offered])
    context |= boards.table_context(context["board"].for_the_public())
    return render(request, "clubs/public.html", context | {"outside": True})


def routes(find: Finder) -> list[URLPattern]:
    """Those that every kind of contest has."""
    guard = for_organisers(find)
    own = {"rename": rename, "publish": publish, "delete": delete}
    return [
        *boards.routes(find),
        path("screen", for_members(find)(screen)),
        *(path(route, guard(view)) for route, view in own.items()),
    ]
