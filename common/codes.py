"""Unguessable codes for links, and the hashes kept in place of secret ones."""

import hashlib
import hmac
import secrets

# No 0, 1, i, l or o, which get misread from a printed slip.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def random_text(length: int) -> str:
    return _spell(secrets.randbelow(len(_ALPHABET) ** length), length)


def new_code() -> str:
    """Names a course, club or event in its address: 59 bits."""
    return random_text(12)


def new_secret() -> str:
    """Gives its holder something: 118 bits. The log formatter hides words of this length."""
    return random_text(24)


def derived_secret(salt: str, source: str) -> str:
    """Like `new_secret`, but whoever has both parts can work it out again."""
    return _spell(int.from_bytes(hmac.digest(salt.encode(), source.encode(), "sha256")), 24)


def digest(secret: str) -> str:
    # A fast hash is enough for random secrets; only passwords need a slow one.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _spell(number: int, length: int) -> str:
    base = len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(length))
