"""A club’s name and settings."""

from django import forms

from common.ui.forms import Form, text_field
from courses.forms import rules_field, undo_field
from golfengine import Rules, Undo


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
