"""The exports as a page links to them: without a login they lead to signing in, not to JSON."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse

from common.ui.downloads import csv_download, stream
from history import exports
from players.visitors import visitor


def rounds_csv(request: HttpRequest) -> HttpResponseBase:
    if player := visitor(request):
        return csv_download(request, "par45-rounds.csv", exports.csv_rows(player))
    # Back to a page, since a download would leave them looking at the sign-in form.
    return redirect_to_login(reverse("history"))


def everything_json(request: HttpRequest) -> HttpResponseBase:
    if player := visitor(request):
        pieces = exports.everything_json(player)
        return stream(request, "application/json", pieces, "par45-export.json")
    return redirect_to_login(reverse("account"))
