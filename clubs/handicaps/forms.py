"""The form for a starting handicap."""

import re
import unicodedata
from decimal import Decimal

from django import forms

from common.ui.forms import Form, text_field
from golfengine.scoring.handicaps import MAX_HANDICAP


class HandicapForm(Form):
    value = text_field(
        "Starting handicap",
        required=False,
        help_text="Such as 12.5, or +2 for better than scratch. Empty clears it.",
    )

    def clean_value(self) -> Decimal | None:
        typed = unicodedata.normalize("NFKC", self.cleaned_data["value"]).replace(" ", "")
        if not typed:
            return None
        match = re.fullmatch(r"(\+?)([0-9]{1,2}(?:[.,][0-9])?)", typed)
        if not match or (value := Decimal(match[2].replace(",", "."))) > MAX_HANDICAP:
            raise forms.ValidationError(
                f"Give a figure up to {MAX_HANDICAP} with at most one decimal, such as 12.5. "
                "Better than scratch is written +2."
            )
        return -value if match[1] else value
