"""A link opens its page with or without a slash at its end."""

import logging
import re

import pytest
from django.test import Client

from friends.groups import membership
from tests.support import builders as make
from tests.support.routes import page_routes

pytestmark = pytest.mark.django_db


def test_every_route_is_reached_the_other_way():
    client, astray = make.signed_in(make.guest()), []
    paths = {re.sub("<[^>]+>", "7", route) for route in page_routes()} - {"/"}
    for path in paths:
        other = path[:-1] if path.endswith("/") else f"{path}/"
        if other not in paths and client.get(f"{other}?a=/").get("Location") != f"{path}?a=/":
            astray.append(other)
    assert {"/clubs/new", "/join/7", "/clubs/7/"} <= paths
    assert astray == []


@pytest.mark.parametrize("private", [False, True])
def test_an_invitation_opens_and_its_secret_is_not_logged(settings, caplog, private):
    settings.INVITE_ONLY = private
    caplog.set_level(logging.INFO, "golfsite.requests")
    olive = make.club()
    group = membership.create(olive.player, "Family")
    for link in (group.invite_path, f"/join/{olive.club.invite}"):
        page = Client().get(f"{link}/", follow=True)
        assert (page.status_code, page.redirect_chain) == (200, [(link, 308)])
        assert "GET (no route) 308" in caplog.text
        assert link.rpartition("/")[2] not in caplog.text


@pytest.mark.parametrize("path", ["//example.org/", "/nothing/", "/clubs/none/", "/api/v1/none/"])
def test_what_is_not_there_is_not_sent_elsewhere(path):
    assert make.signed_in(make.guest()).get("/", PATH_INFO=path).status_code == 404
