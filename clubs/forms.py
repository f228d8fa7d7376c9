"""Forms about a club and its members."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from django import forms
from django.http import HttpRequest

from clubs.models import Member
from common.forms import Form, text_field
from courses.forms import rules_field, undo_field
from golfengine import Rules, Undo
from golfengine.handicap import MAX_HANDICAP


class ClubForm(Form):
    name = text_field("Club name")
    time_zone = forms.CharField(
        label="Time zone",
        help_text="You set event times in this zone. Everyone sees them in their own.",
        widget=forms.TextInput({"list": "time-zones", "autocomplete": "off"}),
    )


class SettingsForm(ClubForm):
    approval = forms.BooleanField(
        label="Approve people who use the join link",
        required=False,
        help_text="Personal links never need approval.",
    )
    rules = rules_field(Rules.QUEENS, "Rules for new events")
    undo = undo_field(Undo.FAIR, "Undo for new events")


class MemberNameForm(Form):
    name = text_field("Name in this club", autocomplete="name")


class RosterForm(Form):
    names = forms.CharField(
        label="Paste names",
        required=False,
        strip=False,
        help_text="One a line, or cells copied from a spreadsheet.",
        widget=forms.Textarea({"rows": 7}),
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        allow_empty_file=True,
        help_text="CSV or Excel (.xlsx), up to 5,000 names.",
    )


class MergeForm(Form):
    duplicate = forms.ModelChoiceField(
        Member.objects.none(), label="The extra record", empty_label="Choose a name"
    )

    def __init__(self, request: HttpRequest, keep: Member, **options: Any) -> None:
        super().__init__(request, **options)
        others = (
            keep.club.members.exclude(pk=keep.pk)
            .exclude(name_key="")
            .filter(merged_into=None, claims=None)
            .order_by("name_key")
        )
        self.fields["duplicate"].queryset = others  # type: ignore[attr-defined]


class ReasonForm(Form):
    reason = text_field("Reason", help_text="Every member can read it in the club’s log.")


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


class SeasonForm(Form):
    name = text_field("Season name")
    best = forms.IntegerField(
        label="Events that count",
        required=False,
        help_text="Each member’s best so many. Empty counts them all.",
    )
    points = forms.CharField(
        label="Points by place",
        help_text="First place first. Ties pool their points and split them.",
        widget=forms.Textarea({"rows": 4}),
    )
