"""Forms about one member."""

from typing import Any

from django import forms
from django.http import HttpRequest

from clubs.models import Member
from common.ui.forms import Form, text_field


class MemberNameForm(Form):
    name = text_field("Name in this club", autocomplete="name")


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
