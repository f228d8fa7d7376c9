"""A refusal or a fault, as JSON for the API and as a page for everyone else."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

_HEADINGS = {403: "Not open to you", 404: "Out of bounds", 429: "Slow down a little"}

UNAVAILABLE = "The database is not answering just now. Please try again in a moment."
TOO_LARGE = "That is too large: a request can be at most 3 MB, and a roster file 2 MB."


def explain(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"code": code, "message": message}, status=status)
    heading = _HEADINGS.get(status, "That did not work")
    # As a public page it reads no session, which a failing database could not supply.
    context = {"heading": heading, "message": message, "public_page": True}
    return render(request, "common/problem.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The request was malformed, or had too many fields."
    if isinstance(exception, DisallowedHost):
        message = "This server does not answer to that name. Its host can set GOLF_URL to allow it."
    return explain(request, 400, "bad_request", message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 403, "forbidden", "You do not have permission to do that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "There is nothing at this address. Check that the link is whole."
    return explain(request, 404, "not_found", message)


def server_error(request: HttpRequest) -> HttpResponse:
    return explain(request, 500, "server_error", "Something broke on the server. It is logged.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That form is out of date, or cookies are off. Go back, reload and try again."
    return explain(request, 403, "csrf", message)
