"""A championship's cut."""

from django import forms
from django.utils.translation import gettext_lazy as _

from common.ui.forms import Form


class CutForm(Form):
    cut_size = forms.IntegerField(
        label=_("Cut to the best"),
        required=False,
        help_text=_("Ties go through. Empty for no cut."),
    )
    cut_after = forms.IntegerField(
        label=_("Cut after round"), required=False, help_text=_("Empty for halfway.")
    )
