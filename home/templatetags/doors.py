"""Which of the four doors a page is behind, and when the table leads back to Today."""

from django import template

from home import groups
from players import devices

register = template.Library()
register.filter(groups.last_holes)
register.filter(groups.invitation)
register.filter(devices.remembered)

# By how its address starts. The first match wins, and any other page is behind Today.
_BEHIND = {
    "today": ("/c/daily-",),
    "learn": ("/learn/", "/practice/", "/how-to-play/", "/offline/", "/history/drill"),
    "friends": (
        *("/groups/", "/g/", "/new", "/c/", "/clubs/", "/join/", "/member/", "/events/"),
        *("/seasons/", "/knockouts/", "/championships/", "/i-am"),
    ),
    "you": (
        *("/account/", "/history/", "/rounds/", "/inbox/", "/switch", "/sign", "/recover"),
        *("/reset/", "/device/", "/about", "/report", "/operator/"),
    ),
}


@register.filter
def door(path: str) -> str:
    if "/review" in path:
        return "learn"
    return next((name for name, starts in _BEHIND.items() if path.startswith(starts)), "today")
