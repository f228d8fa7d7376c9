"""A course made before its maker gave a name becomes theirs once they do."""

from django.http import HttpRequest

from courses.models import Competition
from players.models import Player

_SESSION_KEY = "unclaimed_courses"


def remember(request: HttpRequest, competition: Competition) -> None:
    request.session[_SESSION_KEY] = [*request.session.get(_SESSION_KEY, []), competition.pk]


def claim(request: HttpRequest, player: Player) -> bool:
    made = request.session.pop(_SESSION_KEY, None)
    return bool(made and Competition.objects.filter(pk__in=made).update(creator=player))
