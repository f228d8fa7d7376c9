"""A club on a real server."""

from datetime import UTC, datetime, timedelta


class LiveClub:
    def __init__(self, server, **details):
        self.server = server
        self.organiser = server.player("Olive", account=True)
        made = self.organiser.post("/clubs", name="Heath", **details)
        self.code, self.invite = made["code"], made["invite"]

    def member(self, name, account=False):
        player = self.server.player(name, account)
        player.post(f"/invites/{self.invite}")
        return player

    def event(self, kind="events", **terms):
        now = datetime.now(UTC)
        window = {"opens": now.isoformat(), "closes": (now + timedelta(hours=2)).isoformat()}
        return self.organiser.post(f"/clubs/{self.code}/{kind}", name="Medal", **window | terms)[
            "code"
        ]


def where_it_is_noon():
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+}"


def in_shell(server, code):
    """Runs Python beside the server, on its database, and returns what it printed."""
    return server.manage("shell", "--verbosity=0", "-c", code).stdout.strip()


def close_in(server, code, seconds=0):
    """Bring a close forward, so that no test has to race a short window."""
    in_shell(
        server,
        "from datetime import timedelta; from django.utils import timezone;"
        f"Competition.objects.filter(code={code!r})"
        f".update(closes=timezone.now() + timedelta(seconds={seconds}))",
    )
