"""Steps about devices. None of them gives anyone a second attempt."""

import re
from contextlib import contextmanager

from django.test import Client

from clubs.members import slips
from common.errors import Refusal
from courses.models import Scorecard
from identity import lost_phones
from identity.places import ClubPlace, GroupPlace
from players import device_codes
from tests.support import builders as make
from tests.support import phones
from tests.support.story.cast import Impossible
from tests.support.story.steps import post, step


def a_place(cast):
    """With the link that leads to it, and someone who can vouch for it."""
    player = cast.pick(cast.players(name_hidden=False))
    places = [ClubPlace(row) for row in player.memberships.active().with_a_device()]
    place = cast.pick(places + [GroupPlace(row) for row in player.group_places.present()])
    voucher = cast.pick(place.vouchers().filter(player__is_active=True).order_by("pk")).player
    home = place.home
    link = f"/join/{home.invite}" if isinstance(place, ClubPlace) else home.invite_path
    return place, link, voucher


@contextmanager
def no_second_attempt(place, *browsers):
    """Afterwards each browser, and the place's old one, presses Play wherever it had played."""
    player = place.row.player
    in_club = isinstance(place, ClubPlace)
    played = player.cards.on_open_boards().filter(ranked=True, entry__isnull=not in_club)
    courses = [card.competition for card in played if in_club or card.competition.day]
    attempts = Scorecard.objects.filter(competition__in=courses)
    before = set(attempts.values_list("pk", flat=True))
    yield
    for browser in (*browsers, make.signed_in(player)):
        for course in courses:
            browser.post(course.get_absolute_url())
    assert set(attempts.values_list("pk", flat=True)) == before, "a second attempt"


@step(2)
def lose_a_phone(cast):
    """Its link is opened on a new phone, or on one that someone else is playing on."""
    place, _link, voucher = a_place(cast)
    person = cast.person_of(place.row.player)
    phone = make.signed_in(voucher) if cast.chance(0.3) else Client()
    with no_second_attempt(place, phone):
        try:
            secret = lost_phones.issue(place, voucher, shut_out=cast.chance(0.3))
        except Refusal:
            raise Impossible from None
        person.ids.add(place.row.player_id)
        post(phone, f"/member/{secret}")
        person.ids.add(phones.who(phone).pk)


@step(2)
def say_i_am(cast):
    """Answered from their own device, or by someone who vouches."""
    place, link, voucher = a_place(cast)
    player, phone = place.row.player, Client()
    with no_second_attempt(place, phone):
        _, request = phones.says_i_am(link, place.row.name, phone)
        if request.player != player:
            raise Impossible  # a namesake was asked
        if lost := cast.chance(0.5):
            post(phone, "/i-am/waiting", lost=1)
        phones.picks(make.signed_in(voucher if lost else player), request)
        assert (phones.who(phone) != player) == lost
        cast.person_of(player).ids.add(phones.who(phone).pk)


@step(1)
def add_a_shared_device(cast):
    """Two people add one tablet by their codes, and the first comes back to it."""
    place, _link, other = a_place(cast)
    player, tablet = place.row.player, Client()
    with no_second_attempt(place, tablet):
        for each in (player, other):
            post(tablet, f"/device/{device_codes.issue(each)}")
        if player.is_guest:
            post(tablet, "/switch", to=player.pk)
        else:
            post(tablet, f"/device/{device_codes.issue(player)}")
        assert phones.who(tablet) == player
    post(make.signed_in(other), "/account/bring-along", discard=1, guest=player.pk)


@step(1)
def use_a_slip_on_someone_elses_phone(cast):
    listed = cast.pick(slips.unused(cast.club).order_by("pk"))
    owner = cast.pick(cast.members(player__is_active=True, shut_out=False))
    person, results = cast.person_of(listed), listed.entries.count()
    phone = make.signed_in(owner.player)
    post(phone, f"/member/{listed.link}", mine=1)
    person.ids.add(phones.who(phone).pk)
    assert listed.entries.count() == results, "a slip joined two records"


@step(2)
def make_one_of_two_in_the_group(cast):
    makers = cast.group.members.present().past_their_trial().filter(maker=True)
    maker = cast.pick(makers.filter(player__is_active=True).order_by("pk"))
    others = cast.group.members.present().filter(player__in=cast.players()).order_by("pk")
    two = cast.some(others, 2)
    people = [cast.person_of(member) for member in two]
    path = f"/groups/{cast.group.code}/same-person?member={two[0].pk}&member={two[1].pk}"
    browser = make.signed_in(maker.player)
    agreed = re.search(r'name="agreed" value="(\w*)"', browser.get(path).text)[1]
    assert post(browser, path, agreed=agreed).status_code == 302
    cast.same_person(*people)
