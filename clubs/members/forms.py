"""Forms about one member."""

from typing import Any

from django import forms
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.models import Member
from clubs.models.members import Members
from common.languages.alphabet import Alphabetical
from common.languages.formats import date_text
from common.text import isolate
from common.ui.forms import Form, text_field
from courses.models import Scorecard
from players.models import Device


class MemberNameForm(Form):
    name = text_field(gettext_lazy("Name in this club"), autocomplete="name")


def with_facts(members: Members) -> Members:
    """What `told_apart` needs, in the one query."""
    devices = Device.objects.filter(player=OuterRef("player")).order_by("-last_used")
    cards = Scorecard.objects.finished().filter(entry__member=OuterRef("pk")).order_by("-id")
    return members.annotate(
        seen=Subquery(devices.values("last_used")[:1]), score=Subquery(cards.values("total")[:1])
    )


def told_apart(member: Any) -> str:
    facts = [] if member.active else [_("Not a member now.")]
    if member.seen:
        facts.append(
            _("Last used %(when)s.") % {"when": date_text(localtime(member.seen), "moment")}
        )
    elif not member.has_device:
        facts.append(_("Link not used yet."))
    if member.score is None:
        facts.append(_("No round finished."))
    else:
        facts.append(_("Last round: %(total)s.") % {"total": member.score})
    return f"{isolate(member.name)}: {' '.join(facts)}"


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
        field: Any = self.fields["duplicate"]
        field.queryset, field.label_from_instance = with_facts(others), told_apart
