"""What can happen next. To add a step, write a function of the cast and give it a weight.

A step that is a ruling returns the names of the competitions whose closed tables it may move.
"""

import html
import re
from collections import Counter
from contextlib import suppress
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from clubs.events import entries
from clubs.members import joining
from clubs.models import Entry, Knockout, Season
from common.errors import Refusal
from courses import cards, competitions
from friends.groups import membership
from tests.support import builders as make
from tests.support.server import PASSWORD
from tests.support.story import tables
from tests.support.story.cast import Impossible

WEIGHTS = {}


def step(weight):
    def declare(function):
        WEIGHTS[function] = weight
        return function

    return declare


def post(browser, path, **fields):
    """A page may refuse, but the address must exist and be theirs to use."""
    answer = browser.post(path, fields)
    assert answer.status_code in (200, 302, 400, 409), (path, answer.status_code)
    return answer


# Coming and going


@step(1)
def arrive(cast, player=None):
    player = player or cast.new_player()
    with suppress(Refusal):
        member = joining.join(cast.club, player, player.name)
        if not member.active:
            post(cast.browser, f"{member.get_absolute_url()}/approve")
        if cast.chance(0.5):
            path = f"/clubs/{cast.club.code}/handicaps/{member.pk}"
            post(cast.browser, path, value=cast.random.randrange(30))
    with suppress(Refusal):
        membership.join(cast.group, player)


@step(3)
def arrive_again_under_another_name(cast):
    arrive(cast, cast.new_player(cast.person_of(cast.pick(cast.players()))))


@step(1)
def go_on_the_roster(cast):
    joining.add_roster(cast.olive, [cast.new_name(cast.new_person())])


@step(2)
def leave_or_be_removed(cast):
    member = cast.pick(cast.members(status="active", player__is_active=True))
    theirs = make.signed_in(member.player)
    if cast.chance(0.5):
        post(theirs, f"/clubs/{cast.club.code}/leave")
    else:
        post(cast.browser, f"{member.get_absolute_url()}/remove")
    if membership.places_of(member.player).exists():
        post(theirs, f"/groups/{cast.group.code}/leave")


@step(2)
def come_back(cast):
    member = cast.pick(cast.members(status__in=["left", "removed"], player__is_active=True))
    if member.turned_away and cast.chance(0.5):
        post(cast.browser, f"{member.get_absolute_url()}/restore")
    elif cast.chance(0.5):
        # Their request waits, under a new name.
        with suppress(Refusal):
            joining.join(cast.club, member.player, cast.new_name(cast.person_of(member)))
        return
    arrive(cast, member.player)


# Competitions


def _terms(cast, word, days):
    now = timezone.now()
    terms = {"name": cast.name(word), "opens": now, "closes": now + timedelta(days=days)}
    scoring = cast.pick(["stroke", "stableford"])
    return terms | {"net": cast.chance(0.5), "walk_ins": True, "format": scoring}


def _create(cast, kind, **terms):
    answer = cast.script.post(f"/clubs/{cast.club.code}/{kind}", **terms)
    assert answer.status_code == 201, answer.text
    return answer.json()["code"]


def _pick_teams(cast, event):
    ids = [member.entrant for member in cast.some(cast.members(status="active"), 4)]
    teams = [{"name": "Reds", "players": ids[:2]}, {"name": "Blues", "players": ids[2:]}]
    answer = cast.script.post(f"/events/{event}/teams", count=cast.pick([1, 2]), teams=teams)
    assert answer.status_code == 200, answer.text


@step(1)
def open_an_event(cast):
    _pick_teams(cast, _create(cast, "events", skins=True, **_terms(cast, "Medal", 2)))


@step(1)
def divide_a_season(cast, season=None):
    season, members = season or cast.pick(Season.objects.filter(ended=None)), cast.members()
    shuffled = enumerate(cast.some(members, len(members)))
    divisions = {f"member-{member.pk}": 1 + n % 2 for n, member in shuffled}
    post(cast.browser, f"/seasons/{season.code}/divisions", count=2, **divisions)


def open_a_series(cast):
    code = _create(cast, "series", weeks=2, skins=True, **_terms(cast, "League", 6))
    season = Season.objects.get(code=code)
    divide_a_season(cast, season)
    _pick_teams(cast, season.events.in_order()[0].code)


@step(1)
def draw_a_knockout(cast):
    if Knockout.objects.filter(ended=None).exists():
        raise Impossible
    field = cast.some(cast.members(status="active"), cast.pick([3, 4, 5]))
    terms = _terms(cast, "Cup", 3) | {"format": "stroke"}
    _create(cast, "knockouts", players=[member.entrant for member in field], days_apart=4, **terms)


@step(5)
def play(cast):
    """Most of those who may, in whatever is open."""

    def round_of(start, *arguments):
        if cast.chance(0.7):
            with suppress(Refusal):
                holes = 9 if cast.chance(0.8) else cast.pick([0, 2])
                card = start(*arguments)
                more = [cast.random.randrange(12) for _ in range(holes - len(card.scores))]
                make.score(card, card.scores + more)

    for event in cast.events().live():
        for member in cast.members(status="active", player__is_active=True):
            round_of(entries.start, member, event)
    daily = competitions.today()
    cast.days.add(daily.code.removeprefix("daily-"))
    for player in cast.players():
        round_of(cards.start, daily, player)


@step(3)
def let_days_pass(cast, days=None):
    cast.clock.shift(timedelta(days=days or cast.pick([1, 2, 4]), minutes=1))


@step(1)
def close_early(cast):
    post(cast.browser, f"/events/{cast.pick(cast.events().live().started()).code}/close")


@step(1)
def rule_on_a_card(cast):
    entry = cast.pick(Entry.objects.with_card().order_by("pk"))
    event, ruling = entry.event, "reinstate" if entry.disqualified else "disqualify"
    post(cast.browser, f"/events/{event.code}/{ruling}/{entry.card_id}", reason="Rule 4")
    return {each.name for each in (event, event.season, event.knockout) if each}


@step(2)
def change_a_setting(cast):
    season, member = cast.pick(Season.objects.all()), cast.pick(cast.members(status="active"))
    points = cast.pick(["10 6 3 1", "5 4 3 2 1"])
    club = {"name": "Heath", "rules": "queens", "undo": "fair"}
    path, fields = cast.pick(
        [
            (f"/seasons/{season.code}/edit", {"name": season.name, "points": points}),
            (
                f"/clubs/{cast.club.code}/handicaps/{member.pk}",
                {"value": cast.random.randrange(30)},
            ),
            (f"/clubs/{cast.club.code}/settings", club | {"time_zone": "Pacific/Auckland"}),
            (f"/clubs/{cast.club.code}/settings", club | {"time_zone": "UTC", "approval": "on"}),
        ]
    )
    post(cast.browser, path, **fields)


# Names


@step(2)
def rename(cast):
    if cast.chance(0.5):
        player = cast.pick(cast.players(name_hidden=False))
        post(make.signed_in(player), "/account/name", name=cast.new_name(cast.person_of(player)))
    else:
        member = cast.pick(cast.members(status="active").exclude(player__name_hidden=True))
        post(cast.browser, member.get_absolute_url(), name=cast.new_name(cast.person_of(member)))


@step(3)
def moderate(cast):
    restricted = [*cast.players(name_hidden=True), *cast.players(is_active=False)]
    if restricted and cast.chance(0.5):
        player = cast.pick(restricted)
        action = "show" if player.is_active else "reinstate"
    else:
        player, action = cast.pick(cast.players()), cast.pick(["hide", "suspend"])
    post(cast.browser, f"/operator/players/{player.pk}", action=action)


@step(2)
def delete_a_person(cast):
    """Each of their records, after a report and with a guest on offer that carry their name."""
    player = cast.pick(cast.players())
    person = cast.person_of(player)
    if cast.players(pk__in=person.ids, is_active=False).exists():
        raise Impossible
    theirs = list(cast.players(pk__in=person.ids))
    name = cast.pick([player, *player.memberships.all()]).name
    post(Client(), "/report", name=name, reason=f"I saw {name} cheat")
    if not (player.is_guest or player.name_hidden):
        guest = cast.new_player(person, player.name)
        make.score(cards.start(make.course(), guest), [5])
        post(make.signed_in(guest), "/signin", username=player.username, password=PASSWORD)
    today = timezone.localdate()
    before = tables.figures(tables.group_day(cast, today))
    for each in cast.some(theirs, len(theirs)):
        if cast.players(pk=each.pk).exists():
            post(make.signed_in(each), "/account/delete", current=PASSWORD)
    assert tables.figures(tables.group_day(cast, today)) == before, "today's finished cards moved"
    # A name that an organiser kept for a place which nobody has claimed is the club's.
    cast.deleted_names |= person.names - {
        m.name for m in cast.members(player=None, status="active")
    }
    cast.people.remove(person)


# Merges


@step(5)
def merge_two_members(cast):
    keep = cast.pick(cast.members(status="active"))
    others = list(cast.members().with_own_names().exclude(pk=keep.pk))
    extra = cast.pick(others)
    people = cast.person_of(keep), cast.person_of(extra)
    path = keep.get_absolute_url()
    moved = _merge(
        cast,
        lambda: post(cast.browser, path, duplicate=extra.pk, preview=1),
        lambda agreed: post(cast.browser, path, duplicate=extra.pk, agreed=agreed),
    )
    assert cast.members(pk=extra.pk, status="merged").exists(), "the previewed merge was refused"
    cast.same_person(*people)
    return moved


@step(3)
def bring_a_guest_along(cast):
    guest, account = (
        cast.pick(cast.players(username=None)),
        cast.pick(cast.players(username__gt="")),
    )
    people, browser = (cast.person_of(account), cast.person_of(guest)), make.signed_in(guest)
    post(browser, "/signin", username=account.username, password=PASSWORD)
    if browser.get("/account/bring-along").status_code != 200:
        raise Impossible
    fields = {"guest": guest.pk, "bring": 1}
    moved = _merge(
        cast,
        lambda: browser.get("/account/bring-along"),
        lambda agreed: post(browser, "/account/bring-along", agreed=agreed, **fields),
    )
    assert not cast.players(pk=guest.pk).exists(), "the previewed merge was refused"
    assert cast.players(pk=account.pk, name=account.name).exists(), "the account lost its name"
    cast.same_person(*people)
    return moved


def _merge(cast, preview, confirm):
    """Holds the preview to what then happens. Returns the tables that it was right to change."""
    before = tables.still_open()
    page = preview().text
    assert tables.still_open() == before, "a preview changed something"
    notice = page.partition('<div class="notice">')[2].partition("</div>")[0]
    said = [html.unescape(sentence) for sentence in re.findall("<li>(.*?)</li>", notice)]
    confirm(*re.findall(r'name="agreed" value="(\w*)"', page) or [""])
    after = tables.still_open()
    changed = {key[0] for key in before if before[key] != after.get(key)}
    for name in changed:
        assert name in str(said), f"{name} changed, and the preview said only {said}"
    # One person has one figure a week in an order of merit, and nobody else gains by that.
    weeks = {key for key in cast.tables if key[1] == "points" and key[0] in str(said)}
    now = tables.closed(cast) if weeks else {}
    assert all(Counter(now[key]) <= Counter(cast.tables[key]) for key in weeks), "points moved"
    true_of = changed | {name for name, _table in weeks}
    for sentence in said:
        assert any(name in sentence for name in true_of), f"this did not happen: {sentence}"
    return weeks
