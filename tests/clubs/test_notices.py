import pytest
from django.test import Client

from clubs.club import notices
from common.errors import Conflict, Refusal
from tests.support import builders as make
from tests.support.builders import signed_in, text

pytestmark = pytest.mark.django_db


def test_members_read_a_notice_as_plain_text_until_it_is_taken_down():
    olive = make.club()
    organiser, member = signed_in(olive.player), signed_in(make.member(olive, "Gus").player)
    home = olive.club.get_absolute_url()
    organiser.post(
        f"{home}notices", {"text": " <b>Teatime</b>\r\n\r\n\r\n\r\nat \u202efour\r\nsharp "}
    )
    assert ">&lt;b&gt;Teatime&lt;/b&gt;\n\nat four\nsharp<" in text(member.get(home))
    assert "Teatime" not in text(Client().get(f"/join/{olive.club.invite}"))
    take_down = f"notices/{olive.club.notices.get().pk}/remove"
    other = make.club("Other")
    signed_in(other.player).post(other.club.get_absolute_url() + take_down)
    assert "Teatime" in text(member.get(home))
    for _ in range(2):
        assert organiser.post(home + take_down).url == home
    assert "Teatime" not in text(member.get(home))


def test_the_description_is_on_the_home_and_join_pages():
    olive = make.club()
    organiser, home = signed_in(olive.player), olive.club.get_absolute_url()
    settings = {"name": "Heath", "time_zone": "UTC", "description": "Fridays <at> six"}
    organiser.post(f"{home}settings", settings)
    for page in (organiser.get(home), Client().get(f"/join/{olive.club.invite}")):
        assert "Fridays &lt;at&gt; six" in text(page)
    page = organiser.post(f"{home}settings", settings | {"description": "x" * 301})
    assert "at most 300 characters" in text(page)


def test_the_limits():
    olive = make.club()
    for bad, cause in (("\u200b\n", "write the notice"), ("x" * 1001, "at most 1000")):
        with pytest.raises(Refusal, match=cause):
            notices.post(olive, bad)
    for _ in range(notices.MAX_NOTICES):
        notices.post(olive, "x" * 1000)
    with pytest.raises(Conflict, match="Take one down"):
        notices.post(olive, "One more")
