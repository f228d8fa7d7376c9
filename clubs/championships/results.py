"""A championship's cut and its result, each stored when it becomes final."""

from clubs.boards import tab, tabs
from clubs.boards.standings import standings
from clubs.championships.competitors import cut_round, over
from clubs.events.competitors import GROSS, NET, Competitor, decided_net
from clubs.models import Championship, Entry, Event, Placing


def update(championship: Championship) -> None:
    """Call when a round has settled, been cancelled or been ruled on."""
    championship.refresh_from_db()
    rounds = list(championship.events.rounds())
    cut_follows = None if championship.cut_made else cut_round(championship, rounds)
    if cut_follows and cut_follows.result_stored:
        _make_cut(championship, cut_follows)
    if rounds and all(event.result_stored for event in rounds):
        _store(championship)


def _make_cut(championship: Championship, event: Event) -> None:
    """Once: no later ruling moves anyone across it."""
    rounds = championship.events.rounds().filter(round_number__lte=event.round_number)
    everyone = over(championship, list(rounds))

    def best(net: bool) -> set[Competitor]:
        pool = (each for each in everyone if each.complete and (each.has_handicap or not net))
        cards = {each: each.cards(net) for each in pool}
        return event.played_as.make_the_cut(cards, championship.cut_size or 0)

    through = best(net=False)
    if decided_net(event, everyone):
        # Someone who plays gross only goes through by making the gross cut.
        through = best(net=True) | {each for each in through if not each.has_handicap}
    # A cut that falls back on an earlier round must not put out someone who has played on.
    later = Entry.objects.with_card().filter(
        event__championship=championship,
        event__round_number__gt=event.round_number,
        event__competition__cancelled=False,
    )
    survivors = {each.entry.counts_for_id for each in through}
    survivors.update(later.values_list("counts_for", flat=True))
    event.entries.filter(counts_for__in=survivors).update(made_cut=True)
    championship.cut_made = True
    championship.save(update_fields=["cut_made"])


def _store(championship: Championship) -> None:
    field = standings(championship)
    championship.ended = field.current.competition.closes
    championship.scoring = NET if decided_net(field.current, field.field) else GROSS
    championship.save(update_fields=["ended", "scoring"])
    tab.store(championship, rankings := tabs.of_field(field))
    positions = rankings[0].positions()
    championship.placings.all().delete()
    Placing.objects.bulk_create(
        Placing(
            championship=championship,
            member_id=each.entry.counts_for_id,
            name=each.name,
            position=positions.get(each.entry.pk),
        )
        for each in field.field
    )
