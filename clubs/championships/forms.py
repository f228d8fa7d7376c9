"""A championship's cut."""

from django import forms
from django.utils.translation import gettext_lazy as _

from common.ui.forms import Form


def cut_size_field() -> forms.IntegerField:
    help_text = _("Ties go through. Empty for no cut.")
    return forms.IntegerField(label=_("Cut to the best"), required=False, help_text=help_text)


def cut_after_field() -> forms.IntegerField:
    help_text = _("Empty for halfway.")
    return forms.IntegerField(label=_("Cut after round"), required=False, help_text=help_text)


class CutForm(Form):
    cut_size = cut_size_field()
    cut_after = cut_after_field()
