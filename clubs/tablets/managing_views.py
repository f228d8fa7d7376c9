"""The organisers' page of tablets, and the way for one to take a device back."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from clubs import access
from clubs.guards import for_organisers
from clubs.locking import changing
from clubs.models import Member, Tablet
from clubs.tablets import managing, playing
from clubs.tablets.views import on_a_tablet, render_page
from common.errors import Forbidden
from common.limits.addresses import address_of
from common.ui.forms import Form, flashing_refusals
from players import accounts, devices, repeats
from players.forms import SignInForm


class AddForm(Form):
    member = forms.ModelChoiceField(
        Member.objects.none(), label=gettext_lazy("Add someone who has a device")
    )

    def __init__(self, request: HttpRequest, me: Member) -> None:
        super().__init__(request)
        others = me.club.active_members.with_a_device().filter(tablet_pass=None)
        self.fields["member"].queryset = others  # type: ignore[attr-defined]


@for_organisers()
def listing(request: HttpRequest, me: Member) -> HttpResponse:
    club, form = me.club, AddForm(request, me)
    if form.is_valid():
        managing.add(me, [form.cleaned_data["member"]])
        return redirect("club-tablets", club.code)
    carried, stranded = managing.guests_only_on(club, devices.held(request).values())
    context = {
        "me": me,
        "form": form,
        "tablets": club.tablets.select_related("device").order_by("made"),
        "count": playing.listed(club).count(),
        "added": club.active_members.filter(tablet_pass__isnull=False),
        "carried": [member.name for member in carried],
        "stranded": [guest.name for guest in stranded],
    }
    return render(request, "clubs/tablets/manage.html", context)


@require_POST
@for_organisers()
def make(request: HttpRequest, me: Member) -> HttpResponse:
    held = devices.held(request)
    carried, stranded = managing.guests_only_on(me.club, held.values())
    if not stranded:
        with flashing_refusals(request), changing(me.club):
            tablet = managing.make(me, carried)
            for cookie_name in held:
                devices.forget(request, cookie_name)
            devices.look_again(request)
            repeats.sign_in(request, None)
            tablet.device = devices.current(request)
            tablet.save()
            return redirect(repeats.made("tablet"))
    # The page says who would be locked out.
    return redirect("club-tablets", me.club.code)


@require_POST
@for_organisers()
def end(request: HttpRequest, me: Member, tablet_id: int) -> HttpResponse:
    if tablet := me.club.tablets.filter(pk=tablet_id).first():
        managing.end(me, tablet)
    messages.success(request, _("That is no longer a club tablet. Its rounds are kept."))
    return redirect("club-tablets", me.club.code)


@require_POST
@for_organisers()
def take_off(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    managing.take_off(me, access.fellow(me, member_id))
    return redirect("club-tablets", me.club.code)


@on_a_tablet
def take_back(request: HttpRequest, tablet: Tablet) -> HttpResponse:
    """For an organiser who has no other device to end it from."""
    form = SignInForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            player = accounts.check_password(
                data["username"], data["password"], address_of(request)
            )
            organiser = tablet.club.members.organisers().filter(player=player).first()
            if organiser is None:
                raise Forbidden(
                    "not_organiser", _("Only one of the club’s organisers can do that.")
                )
            with transaction.atomic():
                managing.end(organiser, tablet)
                repeats.sign_in(request, player)
                return redirect(repeats.made(tablet.club))
    return render_page(request, "take_back", tablet, None, form=form)
