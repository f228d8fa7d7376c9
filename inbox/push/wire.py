"""One request to a push service: encrypted by RFC 8291, and signed by RFC 8292."""

import base64
import re
import ssl
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid

# Chrome and its relations, Firefox, Safari and Edge. It allows no port, login or other scheme.
_ENDPOINT = re.compile(
    r"https://(?P<host>fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]{1,63}\.push\.apple\.com|[a-z0-9-]{1,63}\.notify\.windows\.com)"
    r"(?::443)?(?P<path>/[!-~]*)"
)
TIMEOUT = 10
# Apple refuses a signature that lasts over a day.
_SIGNED_FOR = 12 * 3600


@dataclass(frozen=True)
class Answer:
    """`status` is 0 if the service did not answer."""

    status: int
    error: str = ""
    retry_after: float = 0


def is_a_push_service(endpoint: str) -> bool:
    return bool(_ENDPOINT.fullmatch(endpoint))


def decoded(key: str) -> bytes:
    return base64.b64decode(key + "=" * (-len(key) % 4), b"-_", validate=True)


def encrypt(
    text: bytes, p256dh: str, auth: str, key: ec.EllipticCurvePrivateKey, salt: bytes | None = None
) -> bytes:
    """`key` must be a new one for each message."""
    keys = {"private_key": key, "dh": decoded(p256dh), "auth_secret": decoded(auth)}
    return bytes(http_ece.encrypt(text, salt=salt, version="aes128gcm", **keys))


def new_key() -> ec.EllipticCurvePrivateKey:
    return ec.generate_private_key(ec.SECP256R1())


def post(
    endpoint: str, body: bytes, headers: dict[str, str], signer: Vapid, contact: str
) -> Answer:
    """It follows no redirect, and reads no more than the answer's headers."""
    if not (address := _ENDPOINT.fullmatch(endpoint)):
        return Answer(400, "Not a known push service")
    claims = {"aud": f"https://{address['host']}", "exp": int(time.time()) + _SIGNED_FOR}
    headers = headers | signer.sign(claims | {"sub": contact})
    headers |= {"Content-Encoding": "aes128gcm", "Content-Type": "application/octet-stream"}
    try:
        with closing(connect(address["host"])) as connection:
            connection.request("POST", address["path"], body, headers)
            with connection.getresponse() as answer:
                wait = _seconds(answer.getheader("Retry-After", ""))
                return Answer(answer.status, f"{answer.status} {answer.reason}", wait)
    except (OSError, HTTPException) as error:
        return Answer(0, str(error) or type(error).__name__)


def connect(host: str) -> HTTPConnection:
    return HTTPSConnection(host, timeout=TIMEOUT, context=_trusted())


_trusted = cache(ssl.create_default_context)


def _seconds(retry_after: str) -> float:
    """The header is a number of seconds, or a date."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
