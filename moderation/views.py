"""The operator's page: reports, what has been done about players, and the server's health."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from common import text
from common.errors import Forbidden, NotFound
from common.ui.forms import flashing_refusals
from identity.hidden_names import real_name
from moderation import actions, invitations, server_health
from players.models import OperatorAction, Player, Report
from players.visitors import with_player

Kind = OperatorAction.Kind

_REPORTS_A_PAGE = 10
_LINES_A_PAGE = 25
_LOGGED = {
    Kind.HIDE: gettext_lazy("%(operator)s hid the name of %(player)s"),
    Kind.SHOW: gettext_lazy("%(operator)s showed the name of %(player)s again"),
    Kind.SUSPEND: gettext_lazy("%(operator)s suspended %(player)s"),
    Kind.REINSTATE: gettext_lazy("%(operator)s lifted the suspension of %(player)s"),
    Kind.DISMISS: gettext_lazy("%(operator)s dismissed a report"),
    Kind.END_LINK: gettext_lazy("%(operator)s ended a link"),
}
_DONE = {
    Kind.HIDE: gettext_lazy("The name is hidden everywhere."),
    Kind.SHOW: gettext_lazy("The name is shown again."),
    Kind.SUSPEND: gettext_lazy("The player is suspended, and their name is hidden."),
    Kind.REINSTATE: gettext_lazy("The suspension is lifted."),
}


@dataclass(frozen=True)
class Subject:
    player: Player

    @property
    def name(self) -> str:
        return real_name(self.player)


def require_operator(player: Player) -> None:
    if not player.is_staff:
        raise Forbidden("not_staff", _("These pages are for whoever runs this server."))


@with_player
def page(request: HttpRequest, operator: Player) -> HttpResponse:
    require_operator(operator)
    typed = text.tidy(request.GET.get("q", "")[:200])
    by_name = Report.objects.values("player", "name").annotate(count=Count("id"), last=Max("id"))
    reports = by_name.order_by("-count", "-last")
    restricted = Player.objects.filter(Q(name_hidden=True) | Q(is_active=False))
    restricted = restricted.annotate(last=Max("actions_taken__id", default=0)).order_by("-last")
    lines = OperatorAction.objects.select_related("operator", "player").order_by("-id")
    log = Paginator(lines, _LINES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "health": server_health.summary(),
        "reports": [_with_subjects(each) for each in reports[:_REPORTS_A_PAGE]],
        "more_reports": max(0, reports.count() - _REPORTS_A_PAGE),
        "private": settings.INVITE_ONLY,
        "typed": typed,
        "found": [Subject(player) for player in actions.find(typed)],
        "restricted": [Subject(player) for player in restricted[:_LINES_A_PAGE]],
        "page": log,
        "log": [(line.at, _sentence(line)) for line in log],
    }
    return render(request, "moderation/page.html", context)


@require_POST
@with_player
def act(request: HttpRequest, operator: Player, player_id: int) -> HttpResponse:
    require_operator(operator)
    player = Player.objects.filter(pk=player_id).first()
    if player is None:
        raise NotFound(_("This player has just been merged or deleted."))
    if (action := request.POST.get("action")) in _DONE:
        with flashing_refusals(request):
            actions.act(operator, Kind(action), player)
            if action in (Kind.HIDE, Kind.SUSPEND):
                # A typed report names nobody, so the button says which one it answers.
                answered = text.tidy(request.POST.get("reported", ""))
                Report.objects.filter(player=None, name=answered).delete()
            messages.success(request, _DONE[Kind(action)])
    return redirect("operator")


@require_POST
@with_player
def dismiss(request: HttpRequest, operator: Player, report_id: int) -> HttpResponse:
    require_operator(operator)
    actions.dismiss(operator, report_id)
    return redirect("operator")


@require_POST
@with_player
def end_link(request: HttpRequest, operator: Player) -> HttpResponse:
    require_operator(operator)
    with flashing_refusals(request):
        invitations.end(operator, request.POST.get("link", ""))
        messages.success(request, _("That link no longer lets anyone new in."))
    return redirect("operator")


def _with_subjects(group: Any) -> dict[str, Any]:
    same = Report.objects.filter(player=group["player"], name=group["name"]).order_by("-id")
    picked = Player.objects.filter(pk=group["player"] or 0)
    players = picked if group["player"] else actions.find(group["name"])
    return {**group, "latest": same[:3], "subjects": [Subject(player) for player in players]}


def _sentence(line: OperatorAction) -> str:
    names = {
        role: format_html("<bdi>{}</bdi>", text.shown_name(real_name(who) if who else ""))
        for role, who in (("operator", line.operator), ("player", line.player))
    }
    return mark_safe(_LOGGED[Kind(line.kind)] % names)
