"""Who may see, play, watch and review each kind of competition. Nothing else tests a kind."""

from dataclasses import dataclass

from django.db import models


class Kind(models.TextChoices):
    SHARED = "shared"
    DAILY = "daily"
    EVENT = "event"
    RIVAL = "rival"


@dataclass(frozen=True, kw_only=True)
class Policy:
    # Only its club's members see it or play it, once each. Otherwise anyone does, and may practise.
    members_only: bool
    # Its link is sent to friends: it lets them on to a private server, and they can have a rematch.
    among_friends: bool
    # Its players are strangers, so each meets, watches and replays only their group mates.
    group_mates_only: bool
    # Its seal hides only the cards that a player has yet to see: they can watch and review before
    # the close, as far as they have played.
    opens_as_played: bool
    # A first round is ranked. Without a board none is, and the player meets only the computer.
    has_board: bool = True


POLICIES: dict[str, Policy] = {
    Kind.SHARED: Policy(
        members_only=False, among_friends=True, group_mates_only=False, opens_as_played=False
    ),
    Kind.DAILY: Policy(
        members_only=False, among_friends=False, group_mates_only=True, opens_as_played=True
    ),
    Kind.EVENT: Policy(
        members_only=True, among_friends=False, group_mates_only=False, opens_as_played=False
    ),
    Kind.RIVAL: Policy(
        members_only=False,
        among_friends=False,
        group_mates_only=False,
        opens_as_played=False,
        has_board=False,
    ),
}


def kind_made_by_a_player(rival: int | None) -> Kind:
    return Kind.RIVAL if rival else Kind.SHARED


def where(path: str = "", **terms: bool) -> models.Q:
    """For a query: the competition at the end of `path` has a policy with these terms."""
    kinds = [kind for kind, policy in POLICIES.items() if terms.items() <= vars(policy).items()]
    assert kinds, f"no policy has {terms}"
    return models.Q((f"{path}__kind__in" if path else "kind__in", kinds))
