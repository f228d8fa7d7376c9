"""The about page and the health check."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from golfsite.hosting.upkeep import daily_backups, health


def about(request: HttpRequest) -> HttpResponse:
    context = {"contact": settings.CONTACT, "backups": settings.BACKUP_DIR and daily_backups.KEPT}
    return render(request, "golfsite/about.html", context)


def healthz(request: HttpRequest) -> HttpResponse:
    fault = health.fault()
    return HttpResponse(f"{fault or 'ok'}\n", "text/plain", status=503 if fault else 200)
