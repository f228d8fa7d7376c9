"""The form for a starting handicap."""

import re
import unicodedata
from decimal import Decimal

from django import forms
from django.utils.translation import gettext_lazy as _

from common.ui.forms import Form, text_field
from golfengine.scoring.handicaps import MAX_HANDICAP


class HandicapForm(Form):
    value = text_field(
        _("Starting handicap"),
        required=False,
        help_text=_("Such as 12.5, or +2 for better than scratch. Empty clears it."),
    )

    def clean_value(self) -> Decimal | None:
        typed = unicodedata.normalize("NFKC", self.cleaned_data["value"]).replace(" ", "")
        if not typed:
            return None
        match = re.fullmatch(r"(\+?)([0-9]{1,2}(?:[.,][0-9])?)", typed)
        if not match or (value := Decimal(match[2].replace(",", "."))) > MAX_HANDICAP:
            message = _(
                "Give a figure up to %(most)s with at most one decimal, such as 12.5. "
                "Better than scratch is written +2."
            )
            raise forms.ValidationError(message % {"most": MAX_HANDICAP})
        return -value if match[1] else value
