"""Earlier releases kept each login as a Django session, in clear and signed with the key."""

import json
import zlib
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.core import signing
from django.db import migrations
from django.utils import timezone
from django.utils.crypto import salted_hmac

_SALT = "django.contrib.sessions.SessionStore"


def _keys() -> list[Any]:
    """A command may be run with or without the server's GOLF_SECRET_KEY."""
    kept = settings.DATA_DIR / "secret-key"
    on_disk = kept.read_text().split() if kept.exists() else []
    return [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS, *on_disk]


def _read(session_data: str, keys: list[str]) -> tuple[dict[str, Any], str | None]:
    """Its contents, and the key that it was signed with if that is at hand."""
    for key in keys:
        try:
            return signing.loads(session_data, key=key, salt=_SALT, fallback_keys=[]), key
        except signing.BadSignature:
            pass
    payload = session_data.partition(":")[0]
    try:
        packed = signing.b64_decode(payload.removeprefix(".").encode())
        return json.loads(zlib.decompress(packed) if payload.startswith(".") else packed), None
    except (ValueError, zlib.error):
        return {}, None


def convert(apps: Any, schema_editor: Any) -> None:
    Session, Device = apps.get_model("sessions", "Session"), apps.get_model("players", "Device")
    Player = apps.get_model("players", "Player")
    courses = apps.get_model("courses", "Competition").objects.filter(creator=None)
    players = {str(player.pk): player for player in Player.objects.all()}
    keys = _keys()
    newest_hash: dict[int, Any] = {}
    for session in Session.objects.filter(expire_date__gt=timezone.now()).order_by("-expire_date"):
        data, key = _read(session.session_data, keys)
        player, signed = players.get(data.get("_auth_user_id", "")), data.get("_auth_user_hash")
        if player and key:
            stamp = salted_hmac("players.login", player.login_stamp, key, algorithm="sha256")
            stands = signed == stamp.hexdigest()
        elif player:
            # Without the key: a guest who signed out everywhere else stayed signed in, and only
            # such logins were renewed afterwards. An account has its password.
            stands = not player.username and signed == newest_hash.setdefault(player.pk, signed)
        else:
            stands = "_auth_user_id" not in data and "unclaimed_courses" in data
        if not stands:
            continue
        used = min(session.expire_date - timedelta(days=365), timezone.now())
        secret = sha256(session.session_key.encode()).hexdigest()
        device = Device.objects.create(player=player, digest=secret, last_used=used, renewed=used)
        maker = {"creator": player} if player else {"made_on": device}
        courses.filter(pk__in=data.get("unclaimed_courses", [])).update(**maker)
        if player and "left_behind" in data:
            Player.objects.filter(pk=data["left_behind"], username=None).update(offered_to=player)
    Session.objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("sessions", "0001_initial"),
        ("players", "0004_devices"),
        ("courses", "0006_made_on"),
    ]

    operations = [migrations.RunPython(convert, migrations.RunPython.noop)]
