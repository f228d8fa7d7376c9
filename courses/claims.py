"""A course made before its maker gave a name is their browser's, and theirs once they do."""

from django.db import transaction
from django.http import HttpRequest

from courses.models import Competition, Competitions
from players import devices, repeats
from players.models import Device, Player


def remember(request: HttpRequest, competition: Competition) -> None:
    with transaction.atomic():
        if not devices.current(request):
            repeats.sign_in(request, None, new_guest=True)
        Competition.objects.filter(pk=competition.pk).update(made_on=devices.current(request))


def unclaimed(request: HttpRequest) -> Competitions:
    device = devices.current(request)
    return Competition.objects.filter(made_on__in=[device] if device else []).order_by("-id")


def is_maker(request: HttpRequest, competition: Competition) -> bool:
    """A rematch is run by whoever made the first course, and not by whoever asked for it."""
    if competition.first_course:
        competition = competition.run().earliest("id")
    device = devices.current(request)
    if device and device.pk == competition.made_on_id:
        return True
    player = devices.visitor(request)
    return player is not None and player.pk == competition.creator_id


def claim(before: Device | None, player: Player, **signal: object) -> None:
    """Runs at every login, which giving a name is too."""
    if before and before.player_id is None:
        before.unclaimed_courses.update(creator=player, made_on=None)
