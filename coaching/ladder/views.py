"""Starting a match on the ladder, and watching a hole as the computer played it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from coaching import replays
from coaching.holes import hole_of
from coaching.ladder import climbing, opponents
from common import text
from common.errors import NotFound
from common.limits.addresses import address_of
from courses.models import rival_label
from golfengine.solver.rivals import RIVALS
from play.seat import own_card
from players.forms import NameForm
from players.models import Player
from players.visitors import as_player, visitor, with_player


class MatchForm(NameForm):
    level = forms.IntegerField(min_value=min(RIVALS), max_value=max(RIVALS))


def ladder(request: HttpRequest) -> HttpResponse:
    """A POST is a Play button, so that a refused name comes back on this page."""
    player, form = visitor(request), MatchForm(request)
    if player:
        del form.fields["name"]
    if form.is_valid():
        with form.showing_refusals() as data:
            name = player.name if player else text.clean(data["name"])
            with as_player(request, name) as me:
                return redirect(climbing.play(me, data["level"], address_of(request)))
    context = {"form": form, "ladder": climbing.ladder_of(player)}
    return render(request, "coaching/ladder/ladder.html", context)


@with_player
def watch(request: HttpRequest, player: Player, card_id: int, hole: int) -> HttpResponse:
    card = own_card(card_id, player.pk)
    theirs, mine = opponents.find_rival_card(card), hole_of(card, hole)
    if hole > len(theirs.lines):
        raise NotFound(_("The computer is still playing this hole."))
    config = replays.table_for(mine, theirs.lines[hole - 1], sealed=card.competition.secret)
    context = {
        "heading": _("%(name)s, hole %(hole)s") % {"name": rival_label(theirs.level), "hole": hole},
        "back_url": card.get_absolute_url(),
        "holes": [
            {"number": n, "url": reverse("rival-replay", args=[card.pk, n]), "current": n == hole}
            for n in range(1, len(theirs.lines) + 1)
        ],
        "config": config | {"note": _(RIVALS[theirs.level].summary)},
    }
    return render(request, "play/replay.html", context)
