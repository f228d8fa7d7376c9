"""A player's messages, as the API and the masthead give them."""

import re

from tests.support import builders as make
from tests.support.push import plain


def messages(who):
    """`who` is a player, or a member of a club."""
    return make.api(getattr(who, "player", who)).get("/me/inbox").json()["messages"]


def kinds(who):
    return [message["kind"] for message in messages(who)]


def texts(who):
    return [plain(message["text"]) for message in messages(who)]


def mark(player, page="/about"):
    return int(re.search(r"inbox-mark.*?(\d+)</b>", make.text(make.signed_in(player).get(page)))[1])
