"""A club night in the test's own database, through its pages."""

import re

from django.test import Client

from clubs.night import codes, running
from tests.support import builders as make


class Night:
    def __init__(self, olive, event=None):
        self.olive, self.club = olive, olive.club
        self.event, self.client = event or running.start(olive), make.signed_in(olive.player)
        self.url = self.event.get_absolute_url()

    @property
    def door(self):
        self.event.refresh_from_db()
        return f"/join/{codes.code_for(self.event)}"

    def scan(self, name, link=None, **more):
        """A new phone's page after Join and play."""
        form = {"name": name, "play": self.event.pk, **more}
        return Client().post(link or self.door, form, follow=True)

    def do(self, action, **more):
        page = self.client.post(f"{self.url}night", {"do": action, **more}, follow=True)
        self.event.refresh_from_db()
        return page

    def desk(self):
        return self.client.get(f"{self.url}night")

    def screen(self, query=""):
        return self.client.get(f"{self.url}screen{query}")

    def play(self, **cards):
        """Each is a hole's scores, or a whole round's total."""
        for name, card in cards.items():
            member = self.club.members.filter(name=name).first() or make.member(self.olive, name)
            make.enter(member, self.event, make.totalling(card) if isinstance(card, int) else card)


def path_of(page):
    return page.request["PATH_INFO"]


def at_the_table(page):
    return bool(re.fullmatch(r"/rounds/\d+/?", path_of(page)))
