"""The pages that need no player, and the service worker that keeps them for offline use."""

import json
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

import common
from common.languages import catalogues
from golfengine.game.rules import Rules, Undo

BAIZE = "#12402c"
_STATIC_ROOTS = [Path(common.__file__).parent / "static", Path(__file__).parent / "static"]
_KEPT_SUFFIXES = {".css", ".js", ".svg"}


@require_safe
@cache_control(no_cache=True)
def public_page(request: HttpRequest, template: str) -> HttpResponse:
    """The same for every visitor, since whoever next uses the device gets the worker's copy."""
    context = {"public_page": True, "rule_sets": list(Rules), "undo_policies": list(Undo)}
    response = render(request, template, context)
    # The address may name a practice game, which requests for scripts would otherwise repeat.
    response["Referrer-Policy"] = "strict-origin"
    return response


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    config = {
        "release": settings.RELEASE,
        "practice": reverse("practice"),
        "pages": [reverse(name) for name in ("practice", "how-to-play", "offline")],
        "offline": reverse("offline"),
        "icon": static("play/icon-192.png"),
        "files": [static(name) for name in _kept_files()],
        "catalogues": {code: static(name) for code, name in catalogues.script_names().items()},
    }
    # The release is in the script's own bytes, which is how a browser learns of a new one.
    script = f"const CONFIG = {json.dumps(config, indent=2)};\n\n{render_to_string('play/sw.js')}"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"play/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "id": "/",
        "name": _("Par 45: Golf solitaire"),
        "short_name": "Par 45",
        "description": _("Golf solitaire, against your friends or on your own offline."),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": BAIZE,
        "theme_color": BAIZE,
        "categories": ["games"],
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")


@cache
def _kept_files() -> list[str]:
    return sorted(
        file.relative_to(root).as_posix()
        for root in _STATIC_ROOTS
        for file in root.rglob("*")
        if file.suffix in _KEPT_SUFFIXES
    )


urlpatterns = [
    path("practice/", public_page, {"template": "play/practice.html"}, name="practice"),
    path("how-to-play/", public_page, {"template": "play/how_to_play.html"}, name="how-to-play"),
    path("offline/", public_page, {"template": "play/offline.html"}, name="offline"),
    path("sw.js", service_worker, name="service-worker"),
    path("manifest.webmanifest", manifest, name="manifest"),
]
