"""A club’s name, settings and notices."""

from django import forms
from django.utils.translation import gettext_lazy

from clubs.models.members import DESCRIPTION_LENGTH, NOTICE_LENGTH
from common.ui.forms import Form, text_field
from courses.forms import rules_field, undo_field
from golfengine import Rules, Undo


class ClubForm(Form):
    name = text_field(gettext_lazy("Club name"))
    time_zone = forms.CharField(
        label=gettext_lazy("Time zone"),
        help_text=gettext_lazy(
            "You set event times in this zone. Everyone sees them in their own."
        ),
        widget=forms.TextInput({"list": "time-zones", "autocomplete": "off"}),
    )


class SettingsForm(ClubForm):
    field_order = ["name", "description"]

    description = forms.CharField(
        label=gettext_lazy("Description"),
        required=False,
        help_text=gettext_lazy("Members see it, and so does anyone who opens the join link."),
        widget=forms.Textarea({"rows": 3, "dir": "auto", "maxlength": DESCRIPTION_LENGTH}),
    )
    approval = forms.BooleanField(
        label=gettext_lazy("Approve people who use the join link"),
        required=False,
        help_text=gettext_lazy("Personal links never need approval."),
    )
    rules = rules_field(Rules.QUEENS, gettext_lazy("Rules for new events"))
    undo = undo_field(Undo.FAIR, gettext_lazy("Undo for new events"))


class NoticeForm(Form):
    text = forms.CharField(
        label=gettext_lazy("Notice"),
        help_text=gettext_lazy("It stays on the club’s page until an organiser takes it down."),
        widget=forms.Textarea({"rows": 5, "dir": "auto", "maxlength": NOTICE_LENGTH}),
    )
