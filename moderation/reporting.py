"""The page behind Report a name, in a row's menu."""

from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common import text
from common.errors import Refusal
from common.limits import rates
from common.limits.addresses import address_of
from common.ui.forms import Form, text_field
from courses import boards, competitions
from courses.board import Row, read_page
from courses.models import Scorecard, Scorecards
from players.models import REPORT_LENGTH, Report

REPORTS = rates.Limit(
    "reports", 20, gettext_lazy("Too many reports in an hour: the limit is %(most)s.")
)

_PAGE_LENGTH = 200


class ReportForm(Form):
    """A name on a public board is picked. Any other is typed, since this page may not list it."""

    card = forms.ModelChoiceField(Scorecard.objects.none(), label=gettext_lazy("Which name?"))
    name = text_field(gettext_lazy("Which name?"))
    reason = text_field(
        gettext_lazy("What is wrong? (optional)"), required=False, max_length=REPORT_LENGTH
    )

    def __init__(self, request: HttpRequest, page: str) -> None:
        picked = {field: request.GET.get(field, "") for field in ("name", "card")}
        super().__init__(request, initial=picked)
        listed, choices = _on_the_board(request, page)
        elsewhere = picked["name"] and picked["card"] not in {str(card) for card, _name in choices}
        # The board may have filled up since a form that asked for a typed name was shown.
        if not choices or "name" in self.data or (elsewhere and not self.is_bound):
            del self.fields["card"]
            return
        del self.fields["name"]
        field = self.fields["card"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = listed
        field.widget.choices = [("", ""), *choices]


def report(request: HttpRequest) -> HttpResponse:
    page = request.GET.get("page", "")
    local = page.startswith("/") and url_has_allowed_host_and_scheme(page, None)
    if not (local and page.isprintable() and len(page) <= _PAGE_LENGTH):
        page = ""
    form = ReportForm(request, page)
    if form.is_valid():
        with form.showing_refusals() as data:
            card = data.get("card")
            name = card.name if card else text.clean(data["name"])
            REPORTS.spend(address_of(request))
            Report.objects.create(
                player=card.player if card else None,
                name=name,
                reason=text.tidy(data["reason"])[:REPORT_LENGTH],
                page=page,
            )
            messages.success(request, _("Thank you. Whoever runs this server will see it."))
            return redirect(page or "/")
    intro = _("This goes to whoever runs the server. Your own name is not sent.")
    return form.page(_("Report a name"), _("Send report"), intro=intro, back=page or "/")


def _on_the_board(
    request: HttpRequest, page: str
) -> tuple[Scorecards, list[tuple[int | None, str]]]:
    """If the page is a public board's: its cards, and the names on that page of it."""
    url = urlsplit(page)
    with suppress(Resolver404, Refusal):
        route = resolve(url.path)
        if route.url_name in ("home", "course"):
            code = route.kwargs.get("code")
            course = competitions.find(code) if code else competitions.today_for(request)
            board = boards.leaderboard(course, read_page(parse_qs(url.query).get("page", [""])[0]))
            choices = [(row.cells["round"], _label(row)) for row in board.rows]
            return boards.listed(course), choices
    return Scorecard.objects.none(), []


def _label(row: Row) -> str:
    return text.numbered(text.isolate(row.name), row.namesake)
