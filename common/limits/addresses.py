"""Who is calling, for the purpose of limits."""

import logging
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest

logger = logging.getLogger(__name__)


def client_address(peer: str, forwarded_for: str) -> str:
    """The nearest hop that is not one of our proxies; anything beyond it could be made up.

    Empty behind a proxy that does not say, where one caller's limit would shut everyone out.
    """
    if not (address := _parsed(peer)):
        return "unknown"
    hops = forwarded_for.split(",")
    proxied = _named(address) or (not settings.TRUSTED_PROXIES and _local_proxy(address))
    if forwarded_for and not _named(address):
        _tell_once(
            "A request has come through a proxy that GOLF_TRUSTED_PROXIES does not name. If it is "
            "yours, set that to its address, such as 127.0.0.1, so that visitors are told apart"
        )
    if proxied and settings.PUBLIC_URL and not forwarded_for:
        _tell_once(
            "A request has come from the proxy's address with no X-Forwarded-For, so no limit by "
            "address applies to it. Make the proxy send that header, and set GOLF_TRUSTED_PROXIES"
        )
        return ""
    while proxied and hops and (hop := _parsed(hops.pop())):
        address, proxied = hop, _named(hop)
    # One IPv6 household holds a whole /64.
    return str(address if address.version == 4 else ip_network((address, 64), strict=False))


def address_of(request: HttpRequest) -> str:
    peer = request.META.get("REMOTE_ADDR", "")
    return client_address(peer, request.headers.get("X-Forwarded-For", ""))


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _named(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)


def _local_proxy(address: IPv4Address | IPv6Address) -> bool:
    """We never end TLS ourselves, so with an https address whatever connects is a proxy."""
    return address.is_loopback or (address.is_private and settings.PUBLIC_URL.startswith("https:"))


@cache
def _tell_once(advice: str) -> None:
    logger.warning(advice)
