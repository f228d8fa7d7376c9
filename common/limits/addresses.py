"""Who is calling, for the purpose of limits."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest


def client_address(peer: str, forwarded_for: str) -> str:
    """The nearest hop that is not one of our proxies; anything beyond it could be made up."""
    found = "unknown"
    for hop in [peer, *reversed(forwarded_for.split(","))]:
        try:
            address = ipaddress.ip_address(hop.strip())
        except ValueError:
            break
        if isinstance(address, ipaddress.IPv6Address):
            address = address.ipv4_mapped or address
        # One IPv6 household holds a whole /64.
        found = str(address if address.version == 4 else ipaddress.ip_network((address, 64), False))
        if not any(address in network for network in settings.TRUSTED_PROXIES):
            break
    return found


def address_of(request: HttpRequest) -> str:
    peer = request.META.get("REMOTE_ADDR", "")
    return client_address(peer, request.headers.get("X-Forwarded-For", ""))
