"""What every HTTP request passes through."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware
from django.middleware.gzip import GZipMiddleware
from django.urls import ResolverMatch, is_valid_path
from django.utils.translation import gettext as _

from common import due
from common.errors import Refusal
from common.ui import problems

logger = logging.getLogger("golfsite.requests")

_MOST_PARTS = 200


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)


class Gate(Middleware):
    """May answer in a view's place. What it raises is explained as a view's would be."""

    def instead(self, request: HttpRequest, route: ResolverMatch) -> HttpResponse | None:
        raise NotImplementedError

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        assert request.resolver_match
        try:
            return self.instead(request, request.resolver_match)
        except (Refusal, OperationalError, InterfaceError) as error:
            return _explained(request, error)


class RequestLog(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = self.get_response(request)
        if request.path != "/healthz" or response.status_code != 200:
            # The route, not the path: a path can hold a link's secret.
            route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
            spent = 1000 * (time.monotonic() - started)
            logger.info("%s %s %s %.0f ms", request.method, route, response.status_code, spent)
        return response


class PageHeaders(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        host = request.get_host()
        response = self.get_response(request)
        # Older Safari does not count a websocket to the page's own host as 'self'.
        response["Content-Security-Policy"] = (
            "default-src 'self'; img-src 'self' data:; "
            f"connect-src 'self' ws://{host} wss://{host}; "
            "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
        )
        # Nothing personal may outlast a player's turn at a shared device.
        response.setdefault("Cache-Control", "no-store")
        return response


class CompressPages(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django would gzip each chunk of a stream separately, and browsers read only the first.
        return response if response.streaming else super().process_response(request, response)


class WithOrWithoutSlash(CommonMiddleware):
    """Django adds the slash that an address lacks. This also drops one that it should not have."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        path = request.path_info
        # The API and the admin have a route for every address.
        spare = path.endswith("/") and not path.startswith(("/api/", "/admin/"))
        if response.status_code == 404 and spare and is_valid_path(path.rstrip("/")):
            address, mark, query = request.get_full_path().partition("?")
            there = address.rstrip("/") + mark + query
            response = HttpResponsePermanentRedirect(there, preserve_request=True)
        return super().process_response(request, response)


class LimitRequestSize(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        return problems.too_large(request) if _too_large(request) else self.get_response(request)


def _too_large(request: HttpRequest) -> bool:
    """Judged before anything is parsed, which can take a hundred times a body's own size."""
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and int(length) > settings.MAX_REQUEST_BYTES:
        return True
    if request.method != "POST" or request.path.startswith("/api/"):
        return False
    try:
        body = request.body
    except RequestDataTooBig:
        return True
    if request.content_type != "multipart/form-data":
        a_list = len(body) > settings.MAX_FORM_BYTES and _route(request) in settings.LIST_ROUTES
        return len(body) > (settings.MAX_LIST_BYTES if a_list else settings.MAX_FORM_BYTES)
    boundary = f"--{(request.content_params or {}).get('boundary', '')}".encode(errors="replace")
    if body.count(boundary) > _MOST_PARTS:
        return True
    return len(body) > settings.MAX_FORM_BYTES and _route(request) not in settings.UPLOAD_ROUTES


def _route(request: HttpRequest) -> str | None:
    route = is_valid_path(request.path_info)
    return route.url_name if isinstance(route, ResolverMatch) else None


class SettleWhatIsDue(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A view that needs the database explains its failure, and the others work without it.
        with suppress(OperationalError, InterfaceError):
            if request.path != "/healthz":
                due.settle()
        return self.get_response(request)


class ExplainRefusals(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == 405:
            allowed = response["Allow"]
            message = _("This address takes %(allowed)s, not %(method)s.") % {
                "allowed": allowed,
                "method": request.method,
            }
            response = problems.explain(request, 405, "wrong_method", message)
            response["Allow"] = allowed
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _explained(request, error)


def _explained(request: HttpRequest, error: Exception) -> HttpResponse | None:
    if isinstance(error, Refusal):
        return problems.explain(request, error.status, error.code, error.message)
    if isinstance(error, OperationalError | InterfaceError):
        logger.warning("The database failed: %r", error)
        return problems.unavailable(request)
    return None
