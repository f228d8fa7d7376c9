"""A form belongs to the player whose page it was, though another may be playing by now."""

from django import template
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.defaulttags import CsrfTokenNode
from django.urls import ResolverMatch
from django.utils.html import format_html
from django.utils.translation import gettext as _

from common.errors import Conflict
from common.text import isolate, name_key
from common.ui.middleware import Gate
from players import devices

DRAWN_FOR = "drawn-for"

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """In place of Django's tag, so that no form can be written without the field."""
    token = CsrfTokenNode().render(context)
    player = devices.visitor(request) if (request := getattr(context, "request", None)) else None
    field = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(field, token, DRAWN_FOR, player.pk if player else "")


@register.simple_tag
def playing_cookie() -> str:
    return str(settings.PLAYING_COOKIE_NAME)


class RefuseOthersForms(Gate):
    def instead(self, request: HttpRequest, route: ResolverMatch) -> HttpResponse | None:
        if request.method != "POST" or request.path.startswith("/api/"):
            return None
        owner = request.POST.get(DRAWN_FOR)
        player = None if owner is None else devices.visitor(request)
        if player is None or owner == str(player.pk):
            return None
        # A newcomer's page in a second tab is theirs too, unless it gives someone else's name.
        typed = request.POST.get("your_name") or request.POST.get("name") or player.name
        if not owner and name_key(typed[:1000]) == name_key(player.name):
            return None
        message = _("%(name)s is playing on this device now, so nothing was sent. Reload the page.")
        raise Conflict("other_player", message % {"name": isolate(player.name)})
