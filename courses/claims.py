"""A course made before its maker gave a name is their browser's, and theirs once they do."""

from django.http import HttpRequest

from courses.models import Competition, Competitions
from players.models import Player
from players.visitors import visitor

_SESSION_KEY = "unclaimed_courses"
_REMEMBERED = 100


def remember(request: HttpRequest, competition: Competition) -> None:
    made = [*request.session.get(_SESSION_KEY, []), competition.pk]
    request.session[_SESSION_KEY] = made[-_REMEMBERED:]


def unclaimed(request: HttpRequest) -> Competitions:
    made = request.session.get(_SESSION_KEY, [])
    return Competition.objects.filter(pk__in=made, creator=None).order_by("-id")


def is_maker(request: HttpRequest, competition: Competition) -> bool:
    if competition.creator_id is None:
        return competition.pk in request.session.get(_SESSION_KEY, [])
    player = visitor(request)
    return player is not None and player.pk == competition.creator_id


def claim(request: HttpRequest, user: Player, **signal: object) -> None:
    """Runs at every login, which giving a name is too."""
    if _SESSION_KEY in request.session:
        unclaimed(request).update(creator=user)
        del request.session[_SESSION_KEY]
