"""Hiding a player's name in every row that holds a copy of it, and putting it back.

The rows themselves get a stand-in, so no page, socket or export can forget to hide it.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from clubs.locking import changing, refresh_boards
from clubs.members import names
from clubs.models import Club, Entry, LogLine, Member, Placing, Seed
from common.text import NAME_LENGTH, name_key
from courses import cards
from courses.models import Scorecard
from friends import player_news
from players.accounts import lock_player
from players.models import HiddenName, Player

Kept = dict[tuple[str, int], str]


def stand_in(player: Player) -> str:
    """The same in every language. The number tells two hidden players apart."""
    return f"••• {player.pk}"


def real_name(player: Player) -> str:
    kept = player.hidden_names.filter(model="player").values_list("name", flat=True)
    return kept[0] if player.name_hidden else player.name


def hide(player: Player) -> bool:
    """Returns whether it was showing."""
    with _holding(player) as members:
        if player.name_hidden:
            return False
        mask, kept = stand_in(player), []
        for model, rows in _copies(player, members).items():
            kept += [(model, row, name) for row, name in rows.values_list("pk", "name")]
            rows.update(name=mask)
        for member in members.exclude(name=""):
            # No real key has a space, so nobody can block this by taking the stand-in first.
            Member.objects.filter(pk=member.pk).update(name_key=f"hidden {member.pk}")
        for line in _renamings(members):
            kept.append(("log", line.pk, line.parameters["before"]))
            _set_former_name(line, mask)
        HiddenName.objects.bulk_create(
            HiddenName(player=player, model=model, row=row, name=name) for model, row, name in kept
        )
        player.name, player.name_hidden = mask, True
        player.save(update_fields=["name_hidden"])
        return True


def show(player: Player) -> bool:
    """Rows made meanwhile get the name that they would have had. Returns whether it was hidden."""
    with _holding(player) as members:
        if not player.name_hidden:
            return False
        kept = {(each.model, each.row): each.name for each in player.hidden_names.all()}
        mask, own = stand_in(player), real_name(player)
        masked = {model: rows.filter(name=mask) for model, rows in _copies(player, members).items()}
        for member in masked["member"]:
            _restore_member(member, kept.get(("member", member.pk), own))
        for card in masked["card"].defer("log"):
            _restore_card(card, kept, own)
        for model in ("entry", "placing", "seed"):
            for row in masked[model].select_related("member"):
                card = row.card if model == "entry" else None
                row.name = card.name if card else kept.get((model, row.pk), row.member.name)
                row.save(update_fields=["name"])
        for line in _renamings(members):
            if line.parameters["before"] == mask:
                _set_former_name(line, kept.get(("log", line.pk), own))
        player.hidden_names.all().delete()
        player.name, player.name_hidden = own, False
        player.save(update_fields=["name", "name_hidden"])
        return True


@contextmanager
def through_merge(guest: Player, player: Player) -> Iterator[None]:
    """They are one person, so if either name was hidden, both are. Call with both locked."""
    hidden = [each for each in (guest, player) if each.name_hidden]
    for each in hidden:
        show(each)
    yield
    if hidden:
        hide(player)


def _copies(player: Player, members: QuerySet[Member]) -> dict[str, QuerySet[Any]]:
    """Every table that stores a player's name. Groups and rooms read the player's own row."""

    def hidden(model: str) -> Q:
        return Q(pk__in=player.hidden_names.filter(model=model).values("row"))

    # A merge in a club can leave their past results with another member.
    played = Q(member__in=members) | Q(entrant=player.pk) | hidden("entry")
    entries = Entry.objects.filter(played, event__club__in=members.values("club"))
    # A stored result always has its card's name, which `verify` checks.
    card_ids = {
        *player.cards.values_list("pk", flat=True),
        *player.hidden_names.filter(model="card").values_list("row", flat=True),
        *entries.with_card().values_list("card", flat=True),
    }
    tables: dict[str, QuerySet[Any]] = {
        "player": Player.objects.filter(pk=player.pk),
        "member": members,
        "card": Scorecard.objects.filter(pk__in=card_ids),
        "entry": Entry.objects.filter(Q(pk__in=entries) | Q(card__in=card_ids)),
        "placing": Placing.objects.filter(member__in=members),
        "seed": Seed.objects.filter(Q(member__in=members) | hidden("seed")),
    }
    # An empty name is a deleted account's, or a result that is not stored yet.
    return {model: rows.exclude(name="") for model, rows in tables.items()}


def _members(player: Player) -> QuerySet[Member]:
    """Also those hidden as theirs and since moved to another device, but no claim to a name."""
    hidden = Q(pk__in=player.hidden_names.filter(model="member").values("row"))
    theirs = Q(player=player) | Q(former_player=player) | Q(merged_into__player=player)
    return Member.objects.filter(theirs | hidden, claims=None)


@contextmanager
def _holding(player: Player) -> Iterator[QuerySet[Member]]:
    """Locks the player and their clubs, yields their member records, and then tells the boards."""
    with transaction.atomic(), ExitStack() as locks:
        lock_player(player)
        played_in = Entry.objects.filter(card__player=player).values("event__club")
        theirs = Q(pk__in=_members(player).values("club")) | Q(pk__in=played_in)
        for club in Club.objects.filter(theirs).order_by("pk"):
            locks.enter_context(changing(club))
            refresh_boards(club)
        members = Member.objects.filter(pk__in=list(_members(player).values_list("pk", flat=True)))
        cards.announce(player.cards.all())
        player_news.announce(player.pk)
        yield members


def _renamings(members: QuerySet[Member]) -> QuerySet[LogLine]:
    lines = LogLine.objects.filter(member__in=members, action=names.RENAMED.code)
    return lines.filter(parameters__has_key="before")


def _set_former_name(line: LogLine, name: str) -> None:
    line.parameters["before"] = name
    line.save(update_fields=["parameters"])


def _restore_member(member: Member, name: str) -> None:
    """If someone has joined under the name since, this one gets a number."""
    others = member.club.members.present().exclude(pk=member.pk)
    member.name, numbers = name, count(2)
    while member.present and others.filter(name_key=name_key(member.name)).exists():
        member.name = f"{name[: NAME_LENGTH - 5]} {next(numbers)}"
    member.name_key = name_key(member.name)
    member.save(update_fields=["name", "name_key"])


def _restore_card(card: Scorecard, kept: Kept, own: str) -> None:
    """A hidden card kept its key, and so its number among namesakes."""
    in_club = Entry.objects.filter(card=card).values_list("member__name", flat=True)
    card.name = kept.get(("card", card.pk)) or in_club.first() or own
    if card.name_key != (key := name_key(card.name)):
        namesakes = Scorecard.objects.filter(competition=card.competition_id, name_key=key)
        latest = namesakes.aggregate(latest=Max("namesake"))["latest"] or 0
        card.name_key, card.namesake = key, latest + 1 if card.ranked else 0
    card.save(update_fields=["name", "name_key", "namesake"])
