"""A refusal or a fault, as JSON for the API and as a page for everyone else."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

TOO_LARGE = gettext_noop(
    "That is too large: a form can be at most 64 KB, a roster file 2 MB and any request 3 MB."
)


def explain(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    headings = {403: _("Not open to you"), 404: _("Nothing here"), 429: _("Slow down a little")}
    context = {
        "heading": headings.get(status, _("That did not work")),
        "message": message,
        "retry": status == 503,
        # As a public page it reads no login, which a failing database could not supply.
        "public_page": True,
    }
    return render(request, "common/problem.html", context, status=status)


def unavailable(request: HttpRequest) -> HttpResponse:
    message = _("The database is not answering just now. Please try again in a moment.")
    return explain(request, 503, "retry", message)


def too_large(request: HttpRequest) -> HttpResponse:
    return explain(request, 413, "too_large", _(TOO_LARGE))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("The request was malformed, or had too many fields.")
    if isinstance(exception, DisallowedHost):
        message = _(
            "This server does not answer to that name. Its host can set GOLF_URL to allow it."
        )
    return explain(request, 400, "bad_request", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 403, "forbidden", _("You do not have permission to do that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("There is nothing at this address. Check that the link is whole.")
    return explain(request, 404, "not_found", message)


def server_error(request: HttpRequest) -> HttpResponse:
    return explain(request, 500, "server_error", _("Something broke on the server. It is logged."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("That form is out of date, or cookies are off. Go back, reload and try again.")
    return explain(request, 403, "csrf", message)
