"""The HTTP API: each app's routes, and one shape for every refusal."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

import clubs.api
import courses.api
import friends.api
import history.api
import inbox.api
import players.api
from common.errors import Refusal
from common.ui import problems
from common.ui.json_bodies import BoundedParser

api = NinjaAPI(
    title="Par 45",
    version="1",
    description="Golf solitaire against other people. Hands are played over /ws/v1/rounds/{id}.",
    auth=players.api.TokenRequired(),
    parser=BoundedParser(),
    docs_url=None,  # its viewer would load scripts from a CDN
    urls_namespace="api",
)
for app in (players, courses, clubs, friends, history, inbox):
    api.add_router("", app.api.router)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    field = next(iter(first["loc"][2:]), "body")
    message = _("Check %(field)s: %(fault)s.") % {"field": field, "fault": first["msg"]}
    return problems.explain(request, 400, "bad_request", message)


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    if isinstance(error.__cause__, Refusal):
        raise error.__cause__
    message = _("The body is not valid JSON.")
    return problems.explain(request, error.status_code, "bad_json", message)


@csrf_exempt
def no_such_call(request: HttpRequest) -> HttpResponse:
    message = _("There is no such call. /api/v1/openapi.json lists them.")
    return problems.explain(request, 404, "not_found", message)


@api.exception_handler(Exception)
def _pass_on(request: HttpRequest, error: Exception) -> HttpResponse:
    # Even in debug mode, so that the middleware explains refusals in one place.
    raise error
