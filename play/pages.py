"""The pages that need no player, and the service worker that keeps them for offline use."""

import json
import re
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import override
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from common.languages import catalogues
from golfengine.game.rules import Rules, Undo

BAIZE = "#12402c"
_KEPT_PAGES = {
    "practice": "play/practice.html",
    "how-to-play": "play/how_to_play.html",
    "offline": "play/offline.html",
}
_PUBLIC = {"public_page": True, "rule_sets": list(Rules), "undo_policies": list(Undo)}


@require_safe
@cache_control(no_cache=True)
def public_page(request: HttpRequest, template: str) -> HttpResponse:
    """The same for every visitor, since whoever next uses the device gets the worker's copy."""
    response = render(request, template, _PUBLIC)
    # The address may name a practice game, which requests for scripts would otherwise repeat.
    response["Referrer-Policy"] = "strict-origin"
    return response


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    config = {
        "release": settings.RELEASE,
        "practice": reverse("practice"),
        "pages": [reverse(name) for name in _KEPT_PAGES],
        "offline": reverse("offline"),
        "icon": static("play/icon-192.png"),
        "files": _kept_files(),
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
@override(settings.LANGUAGE_CODE)
def _kept_files() -> list[str]:
    """What the kept pages name. In English they name no catalogue."""
    pages = "".join(render_to_string(template, _PUBLIC) for template in _KEPT_PAGES.values())
    return sorted(set(re.findall(f'"({settings.STATIC_URL}[^"]+)"', pages)))


urlpatterns = [
    *(
        path(f"{name}/", public_page, {"template": template}, name=name)
        for name, template in _KEPT_PAGES.items()
    ),
    path("sw.js", service_worker, name="service-worker"),
    path("manifest.webmanifest", manifest, name="manifest"),
]
