"""Every address of the site, read from its own wiring so that a new one cannot be forgotten."""

import re

from django.urls import URLResolver, get_resolver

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


def fill(route, values):
    """`values["code"]` maps the segment before a code, such as "clubs", to the code."""

    def value(match):
        name = match[2] or match[3]
        return f"{match[1]}/{values['code'][match[1]] if name == 'code' else values[name]}"

    while (filled := _PARAMETER.sub(value, route, count=1)) != route:
        route = filled
    return route
