"""Turning push on and off for one login, and the key that a browser needs for that."""

import base64
from contextlib import suppress
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.db.models import Q
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from py_vapid import Vapid

from common.errors import Refusal
from inbox.models import ENDPOINT_LENGTH, PushKey, Subscription
from inbox.push import wire
from players.accounts import lock_player
from players.models import Device, Player, Token

MOST = 10


def subscribe(player: Player, login: Device | Token, endpoint: str, p256dh: str, auth: str) -> None:
    """Past MOST, a player's oldest goes."""
    if len(endpoint) > ENDPOINT_LENGTH or not wire.is_a_push_service(endpoint):
        raise Refusal("bad_endpoint", _("This browser’s push service is not one that we know."))
    if not _usable(p256dh, auth):
        raise Refusal("bad_keys", _("Those are not the keys of a push subscription."))
    device, token = (login, None) if isinstance(login, Device) else (None, login)
    details = {"device": device, "token": token, "p256dh": p256dh, "auth": auth}
    details["language"] = get_language()
    with transaction.atomic():
        lock_player(player)
        theirs = Subscription.objects.filter(Q(device__player=player) | Q(token__player=player))
        if not theirs.filter(endpoint=endpoint).update(**details):
            Subscription.objects.create(endpoint=endpoint, **details)
        if device:
            # One person plays in a browser at a time, so any other has lost their cookie here.
            here = Subscription.objects.filter(endpoint=endpoint, auth=auth, device__playing=True)
            here.exclude(device=device).delete()
        theirs.filter(
            pk__in=list(theirs.order_by("-id").values_list("pk", flat=True)[MOST:])
        ).delete()


def _usable(p256dh: str, auth: str) -> bool:
    with suppress(ValueError):
        point = wire.decoded(p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return len(point) == 65 and len(wire.decoded(auth)) == 16 and len(p256dh + auth) <= 112
    return False


def follow_language(device_id: int) -> None:
    """Pushes come in the language that the device last read."""
    behind = Subscription.objects.filter(device=device_id).exclude(language=get_language())
    if behind.exists():
        behind.update(language=get_language())


def signer() -> Vapid:
    made = {"pem": lambda: Vapid(wire.new_key()).private_pem().decode()}
    signer = Vapid.from_pem(PushKey.objects.get_or_create(pk=1, defaults=made)[0].pem.encode())
    # Its own check of the contact refuses a host with no dot in its name.
    return Vapid(signer.private_key, conf={"no-strict": True})


def public_key() -> str:
    point = signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def contact() -> str:
    """How a push service can reach whoever runs this server."""
    try:
        validate_email(settings.CONTACT)
    except ValidationError:
        return f"https://{urlsplit(settings.PUBLIC_URL).hostname or 'localhost'}"
    return f"mailto:{settings.CONTACT}"
