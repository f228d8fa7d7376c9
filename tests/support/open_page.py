"""A form as a browser holds it, to save later."""

from urllib.parse import urlencode

from tests.support import builders as make
from tests.support.attempts import Forms


class OpenPage:
    """The form that has `field`, as it was when the page was drawn."""

    def __init__(self, player, path, field="shown"):
        self.client, self.path, self.field = make.signed_in(player), path, field
        self.read(self.client.get(path))

    def read(self, response):
        self.text = make.text(response)
        [form] = [form for form in Forms(self.text, self.path).found if self.field in form]
        self.values = {name: value for name, (_, value) in form.items() if value is not None}

    def save(self, **typed):
        """Whether it was saved. If not, the page is the one that came back."""
        body = urlencode(self.values | typed, doseq=True)
        response = self.client.post(self.path, body, "application/x-www-form-urlencoded")
        if response.status_code != 302:
            self.read(response)
        return response.status_code == 302
