"""The about page, the health check, and what every page starts from."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from golfsite import __version__
from golfsite.hosting.backups import automatic
from golfsite.hosting.upkeep import health


def usual_context(request: HttpRequest) -> dict[str, bool]:
    """A template is slow to find that a name is missing, and each page asks for this many times."""
    return {"public_page": False}


def about(request: HttpRequest) -> HttpResponse:
    backups = settings.BACKUP_DIR and automatic.KEPT
    context = {"contact": settings.CONTACT, "backups": backups, "version": __version__}
    return render(request, "golfsite/about.html", context)


def healthz(request: HttpRequest) -> HttpResponse:
    fault = health.fault()
    return HttpResponse(f"{fault or 'ok'}\n", "text/plain", status=503 if fault else 200)
