"""Reading the host's environment variables, with a plain message for each bad one."""

import hashlib
import ipaddress
import os
import secrets
import socket
from collections.abc import Collection, Iterable
from contextlib import suppress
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


def backup_dir(data: Path) -> Path | None:
    text = get("GOLF_BACKUP_DIR")
    return None if text.lower() == "off" else Path(text or data / "backups").expanduser().resolve()


def secret_key(folder: Path) -> str:
    if key := get("GOLF_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    # Two processes starting together must end up with the same key.
    with FileLock(folder / "secret-key.lock"):
        if not (path.exists() and path.read_text().strip()):
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(48))
        return path.read_text().strip()


def _service_url(name: str, schemes: Collection[str], example: str) -> SplitResult:
    text = get(name)
    with suppress(ValueError):
        url = urlsplit(text)
        # A bare / ? or # in a password would end the host there, and the user be taken for it.
        cut_short = "@" in (url.path or url.query) + url.fragment
        if not text or (url.scheme in schemes and url.port != 0 and not cut_short):
            return url
    raise _misshapen(name, example)


def _misshapen(name: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{name} must look like {example}. "
        "In the user and password, percent-encode any / ? # or %: write / as %2F."
    )


def _private_file(path: Path) -> Path:
    """SQLite gives a new log and index the database's own permissions."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    for ending in ("", "-wal", "-shm"):
        with suppress(OSError):
            Path(f"{path}{ending}").chmod(0o600)
    return path


def database(folder: Path) -> dict[str, Any]:
    url = get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": _private_file(folder / "golfsite.sqlite3"),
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
    example = "postgres://user:password@host:5432/name, or be unset for SQLite"
    _service_url("DATABASE_URL", ("postgres", "postgresql", "pgsql"), example)
    config = dict(dj_database_url.parse(url, conn_health_checks=True))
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
    _service_url("REDIS_URL", ("redis", "rediss", "unix"), "redis://host:6379/0")
    return get("REDIS_URL")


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
    example = "smtp+tls://user:password@mail.example.org:587"
    url = _service_url("GOLF_EMAIL_URL", ("smtp", "smtp+tls", "smtps"), example)
    if url.scheme and not (url.hostname and url.port):
        raise _misshapen("GOLF_EMAIL_URL", example)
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


def fingerprint(places: Iterable[Path]) -> str:
    """A short hash that changes whenever any file at or under `places` does."""
    digest = hashlib.sha256()
    for place in places:
        for path in [place, *sorted(place.rglob("*"))]:
            if path.is_file():
                digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]
