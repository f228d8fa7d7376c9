"""Someone in each role, and the rules that say which of them may use a route."""

from datetime import timedelta

from django.utils import timezone

from clubs.members import removal
from clubs.tablets import managing
from common.codes import digest, new_secret
from courses.models import Competition
from players import tokens
from players.models import Device
from tests.support import builders as make
from tests.support.routes import fill

# The owner is an ordinary member, and the one whose private things are tried. The friend is in no
# club, and is whatever a file of rules needs: another finisher, say, or a member of a group.
ORGANISERS, OWNER = frozenset({"organiser"}), frozenset({"owner"})
MEMBERS = ORGANISERS | OWNER | {"member"}
PLAYERS = MEMBERS | {"friend", "removed", "outsider"}
ANYONE = PLAYERS | {"nobody"}
# Two browsers that must get just what nobody gets: one with a login that has no player yet, and
# one that only remembers a guest who is a member.
LIKE_NOBODY = frozenset({"waiting", "remembered"})
# The club's tablet, at which it is the owner's turn. It is not just anyone: a rule must name it.
TABLET = frozenset({"tablet"})
ROLES = ANYONE | LIKE_NOBODY | TABLET

CLUB = "/clubs/<code:code>/"
BOARDS = ("screen", "print", "results.csv")


class Rule:
    """`route` is a page's, or starts with an API call's method, or with WS for a socket.

    `post` is a POST that works for one of `who`, or of `posters` if only some may. A page's form
    supplies the fields that it leaves out. It must store something, unless `stores` is false.
    Without `post`, a POST must store nothing. `hidden` says that outsiders get 404 rather than
    403, as they must in a club. `values` fill in the route.
    """

    def __init__(self, route, who, *, post=None, posters=None, stores=True, hidden=None, **values):
        route, query_mark, query = route.partition("?")
        self.route, self.who, self.post, self.stores = route, who, post, stores
        self.posters, self.values = posters or who, values
        self.hidden = who in (MEMBERS, ORGANISERS) if hidden is None else hidden
        self.method, _, pattern = route.rpartition(" ")
        self.path = fill(pattern, values) + query_mark + query


class World:
    """Each role's player is an attribute, such as `world.owner`. All have accounts."""

    def __init__(self):
        olive = make.club()
        self.club, self.members = olive.club, {"organiser": olive}
        for role in ("member", "owner", "removed"):
            self.members[role] = make.member(olive, role.title(), make.account(role.title()))
        removal.remove(olive, self.members["removed"])
        players = {role: member.player for role, member in self.members.items()}
        players |= {role: make.account(role.title()) for role in ("friend", "outsider")}
        vars(self).update(players)
        self.logins = {role: _logins(player) for role, player in players.items()}
        self.logins["nobody"] = {"token": {}, "cookie": {}}
        guest = make.member(olive, "Remembered").player
        self.logins["remembered"] = {"token": {}, "cookie": _browser(guest, playing=False)[1]}
        self.logins["waiting"] = {"token": {}, "cookie": _browser(None)[1]}
        device, cookie = _browser(None)
        owner, never_idle = self.members["owner"], timezone.now() + timedelta(days=1)
        self.tablet = managing.make(
            olive, [owner], device=device, member=owner, last_used=never_idle
        )
        bearer = {"Authorization": f"Bearer {managing.make_for_a_script(olive, [])[1]}"}
        self.logins["tablet"] = {"token": bearer, "cookie": cookie}

    def close(self, event):
        Competition.objects.filter(pk=event.competition_id).update(closes=timezone.now())
        event.refresh_from_db()
        make.signed_in(self.organiser).get(event.get_absolute_url(), SERVER_NAME="localhost")


def is_among(role, who):
    return role in who or (role in LIKE_NOBODY and "nobody" in who)


def _browser(player, **more):
    secret = new_secret()
    described = {"browser": "?", "system": "?"}
    device = Device.objects.create(player=player, digest=digest(secret), **described, **more)
    return device, {"Cookie": f"par45-{digest(secret)[:8]}-login={secret}"}


def _logins(player):
    """The headers of a script and of a browser."""
    return {
        "token": {"Authorization": f"Bearer {tokens.issue(player, 'test')}"},
        "cookie": {"Cookie": "=".join(make.login_cookie(player))},
    }


def window():
    """Tomorrow afternoon, as a form or a script would give it."""
    day = timezone.now() + timedelta(days=1)
    return {"opens": f"{day:%Y-%m-%d}T14:00", "closes": f"{day:%Y-%m-%d}T16:00"}
