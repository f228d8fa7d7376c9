"""A test client that sends forms as a browser does, with the page's own CSRF token."""

import copy
import re

from django.test import Client

from tests.support import builders as make


class Browser(Client):
    def __init__(self, player=None):
        super().__init__(enforce_csrf_checks=True)
        if player:
            make.sign_in(self, player)

    def fill(self, page, **fields):
        """The fields of a form on a fresh copy of `page`, to post as often as the test likes."""
        html = self.get(page).content.decode()
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', html)[1]
        owner = re.search(r'name="drawn-for" value="(\d*)"', html)[1]
        return {"csrfmiddlewaretoken": token, "drawn-for": owner, **fields}

    def as_it_is_now(self):
        """The same browser, for a request that leaves before any later answer has arrived."""
        twin = Browser()
        twin.cookies = copy.deepcopy(self.cookies)
        return twin

    def player(self):
        response = self.get("/account/")
        return response.context["user"] if response.status_code == 200 else None
