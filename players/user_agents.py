"""Roughly what a device is, so that its owner can tell it from their others."""

UNKNOWN = "?"

# The first that matches wins, since most browsers also claim to be the later ones.
_BROWSERS = {
    "FBAN": "Facebook",
    "FBAV": "Facebook",
    "Instagram": "Instagram",
    "WhatsApp": "WhatsApp",
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "OPR/": "Opera",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def describe(user_agent: str) -> tuple[str, str]:
    """The browser's name and the system's."""

    def first(names: dict[str, str]) -> str:
        return next((name for sign, name in names.items() if sign in user_agent), UNKNOWN)

    return first(_BROWSERS), first(_SYSTEMS)
