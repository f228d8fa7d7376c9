"""Forms about one member."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from clubs.models import Member
from common.languages.alphabet import Alphabetical
from common.ui.forms import Form, text_field


class MemberNameForm(Form):
    name = text_field(gettext_lazy("Name in this club"), autocomplete="name")


class MergeForm(Form):
    duplicate = forms.ModelChoiceField(
        Member.objects.none(),
        label=gettext_lazy("The extra record"),
        empty_label=gettext_lazy("Choose a name"),
    )
    # Both come from the page that says what the merge would do.
    device = forms.IntegerField(required=False)
    agreed = forms.CharField(required=False)

    def __init__(self, request: HttpRequest, keep: Member, **options: Any) -> None:
        super().__init__(request, **options)
        others = (
            keep.club.members.with_own_names()
            .exclude(pk=keep.pk)
            .order_by(Alphabetical("name_key"))
        )
        self.fields["duplicate"].queryset = others  # type: ignore[attr-defined]
