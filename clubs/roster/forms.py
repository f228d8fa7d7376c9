"""The form that takes a roster."""

from django import forms

from common.ui.forms import Form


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
