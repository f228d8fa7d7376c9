"""Lost phones, and new ones that say who they are."""

from django.test import Client

from clubs.models import Member
from identity import lost_phones
from identity.models import DeviceRequest
from identity.places import ClubPlace, GroupPlace


def place(member):
    return ClubPlace(member) if isinstance(member, Member) else GroupPlace(member)


def lost_link(voucher, member, **options):
    return lost_phones.issue(place(member), voucher.player, **options)


def new_phone(voucher, member, player=None):
    """Moves a member's place, in a club or a group. Returns whose it is now."""
    holder = lost_phones.use(lost_link(voucher, member), player)
    member.refresh_from_db()
    return holder


def who(client):
    response = client.get("/account/")
    return response.context["user"] if response.status_code == 200 else None


def says_i_am(path, name, client=None, **headers):
    """A browser that has typed `name` at `path` and said yes, and its request."""
    client = client or Client(**headers)
    question = client.post(path, {"name": name}).url
    assert question.startswith("/i-am?")
    client.post(question)
    return client, DeviceRequest.objects.latest("id")


def picks(client, request, number=None):
    return client.post(f"/i-am/{request.pk}/answer", {"number": number or request.number})
