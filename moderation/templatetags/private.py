"""What pages need to know on a private server."""

from django import template
from django.conf import settings

from moderation import invitations

register = template.Library()
register.filter(invitations.is_invitation)


@register.simple_tag
def is_private() -> bool:
    return settings.INVITE_ONLY
