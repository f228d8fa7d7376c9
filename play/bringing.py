"""Saves Play a round trip: a form that would redirect to a table is answered with the table."""

from copy import copy

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import is_valid_path

from common.ui.middleware import Middleware

# forms.js adds it where there is a service worker, which makes the redirect on the device.
_ASKED = "bring-table"


class BringTheTable(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code != 302 or _ASKED not in request.POST:
            return response
        address = response["Location"]
        route = is_valid_path(address)
        if not route or route.url_name != "round":
            return response
        onward = copy(request)
        onward.method, onward.GET, onward.POST = "GET", QueryDict(), QueryDict()
        onward.path = onward.path_info = address
        table = self.get_response(onward)
        if table.status_code != 200:
            return response
        table.cookies.update(response.cookies)
        table["Content-Location"] = address
        return table
