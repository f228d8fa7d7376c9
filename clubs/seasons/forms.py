"""The forms for a season."""

from django import forms

from common.ui.forms import Form, text_field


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
