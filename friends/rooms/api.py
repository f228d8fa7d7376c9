from django.http import HttpRequest
from ninja import Router, Schema

from common.ui.api import answers
from friends.rooms import watching
from players.api import caller

router = Router(tags=["friends"])


class Watching(Schema):
    watchable: bool


@router.post("/me/watching", response=answers(Watching))
def set_watchable(request: HttpRequest, body: Watching) -> Watching:
    """Whether others may see your hands as you play them."""
    watching.set_watchable(caller(request), body.watchable)
    return body
