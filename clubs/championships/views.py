"""A championship's pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs import access
from clubs.boards import tabs
from clubs.boards.views import page_context
from clubs.championships import planning
from clubs.championships.forms import CutForm
from clubs.contests.managing import deletable
from clubs.guards import for_members, for_organisers, holding_the_club
from clubs.models import Championship, Member


@for_members(access.at_championship)
def page(request: HttpRequest, me: Member, championship: Championship) -> HttpResponse:
    context = page_context(request, me, championship, tabs.of(championship))
    context |= {
        "result": context["tab"],
        "standings": context["tab"].standings,
        "events": championship.events.select_related("competition").order_by("round_number"),
        "deletable": me.organiser and deletable(championship),
    }
    return render(request, "clubs/championship.html", context)


@for_organisers(access.at_championship)
@holding_the_club
def cut(request: HttpRequest, me: Member, championship: Championship) -> HttpResponse:
    stored = {name: getattr(championship, name) for name in CutForm.base_fields}
    form = CutForm(request, editing=stored)
    if form.is_valid():
        with form.showing_refusals() as data:
            planning.change_cut(me, championship, **data)
            return redirect(championship)
    return form.page(_("Change the cut"), _("Save"), back=championship.get_absolute_url())
