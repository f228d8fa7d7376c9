"""Who has won each match, and so who meets whom next. Results are stored as they are decided."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import RawSQL
from django.db.models.functions import Concat
from django.utils import timezone

from clubs.knockouts import messages
from clubs.models import Entry, Event, Knockout, Match, Member, Placing, Seed
from common.prepared import Prepared
from courses import changes
from courses.models import Scorecard, Status
from golfengine.scoring.formats import match_play
from golfengine.scoring.formats.match_play import BYE, VOID, Player, State

AWARDED = "awarded"
# The knockouts in which a card has finished a hole or ended since `advance` last looked.
BEHIND = """
    SELECT knockout_id FROM clubs_event AS event
    WHERE knockout_id IN (SELECT id FROM clubs_knockout WHERE ended IS NULL)
    AND NOT result_stored AND EXISTS (
        SELECT 1 FROM clubs_entry AS entry JOIN courses_scorecard AS card ON card.id = entry.card_id
        WHERE entry.event_id = event.id AND entry.judged <> card.status || card.hole_scores
    )
"""


class Bracket:
    """A knockout as it is stored, read in four queries. `rounds` hold their matches by slot."""

    def __init__(self, knockout: Knockout, only: Member | None = None) -> None:
        """With `only` one member's matches, it is good for `bracket.match_of` and nothing else."""
        self.knockout = knockout
        self.events = list(knockout.events.rounds())
        matches, seeds = Match.objects.filter(event__in=self.events), knockout.seeds.all()
        entries = Entry.objects.with_card().filter(event__in=self.events)
        if only:
            matches = matches.filter(Q(first__member=only) | Q(second__member=only))
        by_event = defaultdict(list)
        for match in (found := list(matches.order_by("slot"))):
            by_event[match.event_id].append(match)
        if only:
            sides = [side for it in found for side in (it.first_id, it.second_id) if side]
            seeds, entries = seeds.filter(pk__in=sides), entries.filter(seed__in=sides)
        self.rounds = [by_event[event.pk] for event in self.events]
        self.seeds = seeds.select_related("member").in_bulk()
        names = "handicap", "disqualified", "card__ranked", "card__status", "card__hole_scores"
        self._cards = {(e, s): rest for e, s, *rest in entries.values_list("event", "seed", *names)}

    @property
    def champion(self) -> Seed | None:
        return self.seeds.get(self.rounds[-1][0].winner_id)

    def sides(self, match: Match) -> tuple[Seed | None, Seed | None]:
        return self.seeds.get(match.first_id), self.seeds.get(match.second_id)

    def by_seed(self, match: Match) -> list[Seed]:
        """The sides that are known, the higher seed first."""
        return sorted(filter(None, self.sides(match)), key=lambda seed: seed.number)

    def state(self, index: int, match: Match) -> State:
        """How a match stands on its cards. Both its sides must be known."""
        event = self.events[index]
        high, low = (self._player(event, seed) for seed in self.by_seed(match))
        return match_play.decide(high, low, closed=event.result_stored)

    def played(self, match: Match, seed: Seed) -> bool:
        return (match.event_id, seed.pk) in self._cards

    def disqualified(self, match: Match, seed: Seed) -> bool:
        return self.played(match, seed) and bool(self._cards[match.event_id, seed.pk][1])

    def places_of(self, member_id: int) -> list[tuple[int, Match, Seed]]:
        """Each round's index, match and seed, round by round. A merged member may have two."""
        return [
            (index, match, seed)
            for index, round_ in enumerate(self.rounds)
            for match in round_
            for seed in self.by_seed(match)
            if seed.member_id == member_id
        ]

    def begun(self, index: int, slot: int) -> bool:
        """Whether this match, or one that it leads to, has started, closed or been awarded."""
        if index == len(self.rounds):
            return False
        event, match = self.events[index], self.rounds[index][slot]
        started = any(self.played(match, seed) for seed in self.by_seed(match))
        closed = event.result_stored and match.winner_id is not None
        return started or closed or match.result == AWARDED or self.begun(index + 1, slot // 2)

    def overtaken(self, index: int, match: Match) -> bool:
        return bool(match.result) and self.begun(index + 1, match.slot // 2)

    def stands(self, index: int, match: Match) -> bool:
        """A ruling on a card changes who goes on only until their next match starts."""
        return self.overtaken(index, match) or match.result == AWARDED

    def work_out(self, ruled: Entry | None = None) -> tuple[list[Match], list[Seed]]:
        """Bring the copy in memory up to date, and return what changed.

        A decided match stays so, unless `ruled`, a card just ruled on, is one of its two.
        """
        matches, seeds = [], []
        for index, round_ in enumerate(self.rounds):
            for match in round_:
                before = match.first_id, match.second_id, match.winner_id, match.result
                seeds += self._work_out(index, match, ruled)
                if before != (match.first_id, match.second_id, match.winner_id, match.result):
                    matches.append(match)
        return matches, seeds

    def due_to_open(self) -> list[Event]:
        """Rounds open as soon as every match before them is decided, if one is left to play."""
        return [
            event
            for earlier, event in zip(self.rounds, self.events[1:], strict=False)
            if event.competition.upcoming and all(match.result for match in earlier)
            if not self.rounds[-1][0].result
        ]

    def _work_out(self, index: int, match: Match, ruled: Entry | None) -> list[Seed]:
        """Returns the seeds that it found to have left the club."""
        if index:
            feeders = self.rounds[index - 1][2 * match.slot : 2 * match.slot + 2]
            sides = feeders[0].winner_id, feeders[1].winner_id
            if sides != (match.first_id, match.second_id) or None in sides:
                (match.first_id, match.second_id), match.winner_id, match.result = sides, None, ""
            if None in sides and all(feeder.result for feeder in feeders):
                # Nobody came through a void match, so whoever is waiting has a bye.
                waiting = [s for s in self.by_seed(match) if not s.is_out_in(index + 1)]
                match.winner_id, match.result = (waiting[0].pk, BYE) if waiting else (None, VOID)
        known = self.by_seed(match)
        if len(known) < 2 or (match.result and not self._reopens(ruled, index, match)):
            return []
        gone = [s for s in known if not (match.result or s.member.active or s.out_from)]
        for seed in gone:
            seed.out_from = index + 1
        state = self.state(index, match)
        match.winner_id = None if state.winner is None else known[state.winner].pk
        match.result = state.result
        return gone

    def _reopens(self, ruled: Entry | None, index: int, match: Match) -> bool:
        if ruled is None or ruled.event_id != match.event_id:
            return False
        return ruled.seed_id in (match.first_id, match.second_id) and not self.stands(index, match)

    def _player(self, event: Event, seed: Seed) -> Player:
        conceded = seed.is_out_in(event.round_number or 0)
        if (card := self._cards.get((event.pk, seed.pk))) is None:
            return Player(conceded=conceded)
        handicap, disqualified, ranked, status, scores = card
        return Player(
            [int(score) for score in scores.split()],
            handicap if event.net else None,
            withdrawn=status == Status.WITHDRAWN,
            disqualified=disqualified or not ranked,
            conceded=conceded,
        )


def behind() -> QuerySet[Knockout]:
    return Knockout.objects.filter(pk__in=RawSQL(BEHIND, ()))


def advance(knockout: Knockout, ruled: Entry | None = None, at: datetime | None = None) -> None:
    """Call with the club locked. `at` is the close that has brought it on, if one has."""
    knockout.refresh_from_db()
    # First, so that a hole finished while the cards are being read leaves it behind again.
    seen = Scorecard.objects.filter(pk=OuterRef("card")).values_list(
        Concat("status", "hole_scores")
    )
    in_play = Entry.objects.with_card().filter(event__knockout=knockout, event__result_stored=False)
    in_play.update(judged=Subquery(seen))
    bracket = Bracket(knockout)
    matches, seeds = bracket.work_out(ruled)
    Match.objects.bulk_update(matches, ["first", "second", "winner", "result"])
    Seed.objects.bulk_update(seeds, ["out_from"])
    opening = bracket.due_to_open()
    for event in opening:
        event.competition.opens = timezone.now()
        event.competition.save(update_fields=["opens"])
    messages.tell(bracket, matches)
    revised = {match.event_id for match in matches} | {event.pk for event in opening}
    knockout.events.filter(pk__in=revised).mark_revised()
    _store_champion(bracket, at or timezone.now())
    changes.announce(*(event.competition_id for event in bracket.events))


def drawn_for(
    events: Collection[Event], wanted: Collection[int] | None = None
) -> dict[int, dict[int, int]]:
    """By round, the seed of each member who has an opponent, at least among those `wanted`."""
    if not (numbers := {event.pk: event.round_number or 0 for event in events}):
        return {}
    matches = _paired(list(numbers)) if wanted is None else _theirs(list(numbers), list(wanted))
    found: dict[int, dict[int, int]] = {event: {} for event in numbers}
    for match in matches:
        for seed in (match.first, match.second):
            if seed and not seed.is_out_in(numbers[match.event_id]):
                found[match.event_id][seed.member_id] = seed.pk
    return found


def _paired(rounds: list[int]) -> QuerySet[Match]:
    """After a merge a member may have two. The one still to be decided comes last, and is kept."""
    matches = Match.objects.filter(event__in=rounds, first__isnull=False, second__isnull=False)
    return matches.select_related("first", "second").order_by("-result")


@Prepared
def _theirs(rounds: list[int], members: list[int]) -> QuerySet[Match]:
    return _paired(rounds).filter(Q(first__member__in=members) | Q(second__member__in=members))


def _store_champion(bracket: Bracket, at: datetime) -> None:
    knockout, champion = bracket.knockout, bracket.champion
    if not (champion or knockout.ended):
        return
    # A ruling on the final can change the champion, or leave the final to be played out.
    if bool(champion) != bool(knockout.ended):
        for seed in bracket.seeds.values():
            member = seed.member
            seed.entrant, seed.name = (member.entrant, member.name) if champion else (None, "")
        Seed.objects.bulk_update(bracket.seeds.values(), ["entrant", "name"])
        knockout.ended = at if champion else None
        knockout.save(update_fields=["ended"])
    knockout.placings.all().delete()
    if champion:
        Placing.objects.create(
            knockout=knockout, member=champion.member, name=champion.name, position=1
        )
