"""Addresses to hand to other people."""

import ipaddress
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def absolute_url(request: HttpRequest, path: str) -> str:
    base: str = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    if is_loopback(base):
        base = settings.NETWORK_URL or base
    return base + path


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
