"""Steps about devices."""

from common.errors import Refusal
from identity import lost_phones
from identity.places import ClubPlace, GroupPlace
from tests.support.story.cast import Impossible
from tests.support.story.steps import step


@step(3)
def lose_a_phone(cast):
    """A place in the club or the group moves to a new guest."""
    player = cast.pick(cast.players())
    person = cast.person_of(player)
    places = [ClubPlace(row) for row in player.memberships.active()]
    place = cast.pick(places + [GroupPlace(row) for row in player.group_places.present()])
    voucher = cast.pick(place.vouchers().filter(player__is_active=True).order_by("pk")).player
    try:
        link = lost_phones.issue(place, voucher)
        person.ids.add(lost_phones.use(link, None).pk)
    except Refusal:
        raise Impossible from None
