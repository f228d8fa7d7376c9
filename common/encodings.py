"""How a text file from someone's own computer was saved."""

import chardet

ASSUMED = "cp1252"
# A few names or cards are too little to tell one old 8-bit encoding from another.
_EXPECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", ASSUMED)


def encoding_of(data: bytes) -> str:
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_EXPECTED, compat_names=False
    )
    return found["encoding"] or ASSUMED
