"""Every address of the site, read from its own wiring so that a new one cannot be forgotten."""

import re

from django.urls import URLResolver, get_resolver

from golfsite import sockets
from golfsite.api import api

_PARAMETER = re.compile(r"([\w-]*)/(?:<\w+:(\w+)>|\{(\w+)\})")


def page_routes(patterns=None, prefix="/"):
    """Routes such as "/rounds/<id:card_id>/card", without the API and the admin."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern)
        if route.startswith(("/api/", "/^api/", "/admin/")):
            continue
        if isinstance(entry, URLResolver):
            yield from page_routes(entry.url_patterns, route)
        else:
            yield route


def api_routes():
    """(method, route) pairs such as ("GET", "/api/v1/courses/{code}")."""
    paths = api.get_openapi_schema()["paths"]
    return [(method.upper(), path) for path, methods in paths.items() for method in methods]


def socket_routes():
    return [f"/{route.pattern}" for route in sockets.routes]


def fill(route, values):
    """A parameter is looked up by the segment before it, such as "clubs", and then by its name."""

    def value(match):
        name = match[2] or match[3]
        by_segment = name in ("code", "invite", "secret", "link") and match[1] in values
        return f"{match[1]}/{values[match[1] if by_segment else name]}"

    while (filled := _PARAMETER.sub(value, route, count=1)) != route:
        route = filled
    return route
