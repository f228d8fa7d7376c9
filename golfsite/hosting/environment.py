"""Reading the host's environment variables, with a plain message for each bad one."""

import hashlib
import ipaddress
import os
import secrets
import socket
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from golfsite.hosting import zones

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ANY_ADDRESS = ("0.0.0.0", "::")
_KEY_FILE = "secret-key"


def get(name: str) -> str:
    return os.environ.get(name, "").strip()


def data_dir() -> Path:
    path = Path(get("GOLF_DATA_DIR") or platformdirs.user_data_dir("golfsite")).expanduser()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"GOLF_DATA_DIR: cannot use {path}: {error.strerror}.") from None
    if not os.access(path, os.W_OK):
        raise ImproperlyConfigured(f"GOLF_DATA_DIR: this user cannot write to {path}.")
    return path.resolve()


def secret_key(folder: Path) -> str:
    if key := get("GOLF_SECRET_KEY"):
        return key
    path = folder / _KEY_FILE
    # Two processes starting together must end up with the same key.
    with FileLock(folder / f"{_KEY_FILE}.lock"):
        if not (path.exists() and path.read_text().strip()):
            keep_secret_key(folder, secrets.token_urlsafe(48))
        return path.read_text().strip()


def keep_secret_key(folder: Path, key: str) -> None:
    path = folder / _KEY_FILE
    path.touch(mode=0o600)
    with path.open("w") as file:
        print(key, file=file, flush=True)
        os.fsync(file.fileno())


def database(folder: Path) -> dict[str, Any]:
    url = get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "golfsite.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # The last keeps a deleted name or login out of the file's free pages.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
                ),
                "transaction_mode": "IMMEDIATE",
                "timeout": 5,
            },
        }
    try:
        config = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        config = {}
    if config.get("ENGINE") != "django.db.backends.postgresql":
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host:5432/name, with any "
            "special characters percent-encoded. Leave it unset to use SQLite."
        )
    options: Any = config.get("OPTIONS") or {}
    pool = {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 4}
    # Such a cursor can outlive its transaction, which a pooler does not allow for.
    config["DISABLE_SERVER_SIDE_CURSORS"] = True
    config["OPTIONS"] = {
        "pool": pool,
        # Without these, a silent network would hold up every move.
        "connect_timeout": 5,
        "tcp_user_timeout": 15_000,
        "keepalives_idle": 10,
        **options,
    }
    return config


def redis_url() -> str:
    url = get("REDIS_URL")
    try:
        parts = urlsplit(url)
        if url and (parts.scheme not in ("redis", "rediss", "unix") or parts.port == 0):
            raise ValueError(url)
    except ValueError:
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.") from None
    return url


def public_url() -> str:
    """GOLF_URL as a browser would spell its origin."""
    text = get("GOLF_URL")
    if not text:
        return ""
    try:
        url = urlsplit(text)
        if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
            raise ValueError(text)
        port = "" if url.port in (None, {"http": 80, "https": 443}[url.scheme]) else f":{url.port}"
        return f"{url.scheme}://{url_host(url.hostname.encode('idna').decode())}{port}"
    except ValueError:
        raise ImproperlyConfigured(
            f"GOLF_URL is {text!r}. It must look like https://golf.example.org, with no path."
        ) from None


def mail() -> SplitResult:
    text = get("GOLF_EMAIL_URL")
    try:
        url = urlsplit(text)
        if text and not (url.scheme in ("smtp", "smtp+tls", "smtps") and url.hostname and url.port):
            raise ValueError(text)
    except ValueError:
        raise ImproperlyConfigured(
            "GOLF_EMAIL_URL must look like smtp+tls://user:password@mail.example.org:587."
        ) from None
    return url


def time_zone() -> str:
    name = get("GOLF_TIME_ZONE") or "UTC"
    zones.use_newest()
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"GOLF_TIME_ZONE is {name!r}, which is not a time zone such as Europe/London."
        ) from None
    return name


def trusted_proxies() -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    entries = get("GOLF_TRUSTED_PROXIES").replace(",", " ").split()
    try:
        return [ipaddress.ip_network(entry, strict=False) for entry in entries]
    except ValueError as error:
        raise ImproperlyConfigured(f"GOLF_TRUSTED_PROXIES: {error}.") from None


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def network_address() -> str | None:
    """This machine's address on its local network, if it has one."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a UDP socket sends nothing: it only asks the routing table.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return None
        return str(probe.getsockname()[0])


def fingerprint(folders: Iterable[Path]) -> str:
    """A short hash that changes whenever any file under `folders` does."""
    digest = hashlib.sha256()
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]
