"""One place in a draw for two members who turn out to be one."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs.knockouts import advancing
from clubs.models import Knockout, Member, Seed
from common.personal import Merge
from common.text import isolate


def merge_seeds(seeds: QuerySet[Seed], merge: Merge[Member]) -> None:
    running = merge.kept.club.knockouts.filter(ended=None, pk__in=seeds.values("knockout"))
    for knockout in running.order_by("id"):
        seeds.filter(knockout=knockout).update(member=merge.kept)
        if sentence := _keep_one_seed(knockout, merge.kept):
            names = {"knockout": isolate(knockout.name), "name": isolate(merge.kept.name)}
            merge.changes.append(sentence % names)
        advancing.advance(knockout)


def _keep_one_seed(knockout: Knockout, member: Member) -> str:
    """The place being played from carries on, else the higher. None does after a match lost."""
    bracket = advancing.Bracket(knockout)
    places = bracket.places_of(member.pk)
    lost = any(
        match.result and match.winner_id != seed.pk and bracket.played(match, seed)
        for _index, match, seed in places
    )
    waiting = [place for place in places if not (place[1].result or place[2].out_from)]
    playing = member.entries.filter(card__ranked=True, event__result_stored=False)
    playing_from = set(playing.values_list("seed", flat=True))
    waiting.sort(key=lambda place: (place[2].pk not in playing_from, place[2].number))
    out = waiting if lost else waiting[1:]
    for index, _match, seed in out:
        seed.out_from = index + 1
        seed.save(update_fields=["out_from"])
    if not out:
        return ""
    if lost:
        return _("%(knockout)s: %(name)s is out, because one of the two has lost a match.")
    return _("%(knockout)s: %(name)s keeps one place in the draw, and the other gives a walkover.")
