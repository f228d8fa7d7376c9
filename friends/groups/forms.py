from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from common import text
from common.errors import Refusal
from common.ui.forms import Form, options_field, text_field
from golfengine.scoring.par import HOLES, SHORT_HOLES


class GroupNameForm(Form):
    name = text_field(_("The group’s name"))


class TermsForm(Form):
    holes = options_field(
        _("Holes"),
        {
            SHORT_HOLES: (_("Three holes"), _("About three minutes a day.")),
            HOLES: (_("Nine holes"), _("About ten minutes a day.")),
        },
        str(SHORT_HOLES),
    )
    strokes = options_field(
        _("Strokes"),
        {
            "yes": (
                _("With strokes"),
                _(
                    "After three days, those who usually score higher get strokes taken off, "
                    "so anyone can win."
                ),
            ),
            "no": (_("Without strokes"), _("The lowest total wins.")),
        },
        "yes",
    )

    def terms(self) -> tuple[int, bool]:
        return int(self.cleaned_data["holes"]), self.cleaned_data["strokes"] == "yes"


class NewGroupForm(GroupNameForm, TermsForm):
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
