"""A form is measured before it is parsed, and each line before it is validated."""

import tracemalloc

import pytest
from django.test import Client

from tests.support import builders as make
from tests.support.builders import text

pytestmark = pytest.mark.django_db

URLENCODED = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=b"
ONE_PART = b'--b\r\nContent-Disposition: form-data; name="username"\r\n\r\n%s\r\n--b--'


@pytest.mark.parametrize(
    ("path", "content_type", "body"),
    [
        ("/signin", URLENCODED, b"username=" + b"%41" * 1_000_000),
        ("/signin", MULTIPART, ONE_PART % (b"A" * 3_000_000)),
        ("/clubs/any/roster", URLENCODED, b"names=" + b"%41" * 1_000_000),
        ("/clubs/any/roster", MULTIPART, b"--b\r\n\r\n" * 400_000),
    ],
    ids=["escapes", "one part", "escapes for a roster", "empty parts"],
)
def test_megabytes_are_refused_in_little_memory(path, content_type, body):
    client = Client()
    client.get("/signin")
    tracemalloc.start()
    answer = client.generic("POST", path, body, content_type)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert answer.status_code == 413
    assert peak < 30_000_000


@pytest.mark.parametrize("field", ["name", "username", "password"])
def test_an_overlong_line_is_refused_and_the_rest_is_kept(field):
    form = {"name": "Ann Lee", "username": "ann-lee", "password": "fairway-and-rough"}
    page = text(Client().post("/signup", form | {field: "\ufdfa" * 20_000}))
    assert "far too long" in page
    assert "\ufdfa" not in page
    assert "Ann Lee" in page or "ann-lee" in page


def test_a_roster_may_be_larger_than_other_forms():
    olive = make.club()
    names = "\n".join(f"Member number {number} of many" for number in range(3000))
    answer = make.signed_in(olive.player).post(f"/clubs/{olive.club.code}/roster", {"names": names})
    assert answer.status_code == 200
