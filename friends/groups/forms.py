from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from common import text
from common.errors import Refusal
from common.ui.forms import Form, text_field


class GroupNameForm(Form):
    name = text_field(_("The group’s name"))


class NewGroupForm(GroupNameForm):
    your_name = text_field(_("Your name"), autocomplete="nickname")

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, **options)
        if request.user.is_authenticated:
            del self.fields["your_name"]

    def clean_your_name(self) -> str:
        """Judged here, since a refusal of either name would point at the group's."""
        try:
            return text.clean(self.cleaned_data["your_name"])
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
