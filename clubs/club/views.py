"""A club's own pages."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs import calendars, log
from clubs.club import founding, notices
from clubs.club.forms import ClubForm, NoticeForm, SettingsForm
from clubs.guards import for_members, for_organisers, holding_the_club
from clubs.models import Club, Member
from common.errors import NotFound
from common.limits.addresses import address_of
from common.ui.links import absolute_url
from players.repeats import creates
from players.visitors import visitor

_CLUB_FORM = "clubs/club_form.html"


@creates
def found(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    if player is None or player.is_guest:
        return redirect(f"{reverse('signup')}?next={request.path}")
    form = ClubForm(request, initial={"time_zone": settings.TIME_ZONE})
    if form.is_valid():
        with form.showing_refusals() as data:
            return redirect(founding.found(player, address=address_of(request), **data))
    zones = founding.time_zones()
    return form.page(_("Found a club"), _("Found the club"), _CLUB_FORM, zones=zones, new=True)


@for_organisers()
@holding_the_club
def configure(request: HttpRequest, me: Member) -> HttpResponse:
    form = SettingsForm(
        request, editing={name: getattr(me.club, name) for name in SettingsForm.base_fields}
    )
    if form.is_valid():
        with form.showing_refusals() as data:
            founding.configure(me, **data)
            messages.success(
                request, _("Saved. Events that already exist keep their times and terms.")
            )
            return redirect(me.club)
    zones, back = founding.time_zones(), me.club.get_absolute_url()
    return form.page(_("Club settings"), _("Save"), _CLUB_FORM, zones=zones, back=back)


@require_POST
@for_organisers()
def reset_invite(request: HttpRequest, me: Member) -> HttpResponse:
    founding.reset_invite(me, on="off" not in request.POST)
    messages.success(request, _("Any earlier join link has stopped working."))
    return redirect("members", me.club.code)


@creates
@for_organisers()
def post_notice(request: HttpRequest, me: Member) -> HttpResponse:
    form = NoticeForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            notices.post(me, data["text"])
            return redirect(me.club)
    return form.page(_("Put up a notice"), _("Put it up"), back=me.club.get_absolute_url())


@require_POST
@for_organisers()
def take_down(request: HttpRequest, me: Member, notice_id: int) -> HttpResponse:
    notices.take_down(me, notice_id)
    return redirect(me.club)


@for_members()
def read_log(request: HttpRequest, me: Member) -> HttpResponse:
    page = Paginator(log.lines(me.club), 100).get_page(request.GET.get("page"))
    lines = [(log.word(line), line.at) for line in page]
    return render(request, "clubs/log.html", {"me": me, "page": page, "lines": lines})


def calendar(request: HttpRequest, secret: str) -> HttpResponse:
    """A calendar app has no login, so each member's address is its own secret."""
    members = Member.objects.active().select_related("club")
    member = members.filter(calendar=secret).first()
    if member is None:
        raise NotFound(_("This calendar address no longer works."))
    feed = calendars.feed(member, lambda path: absolute_url(request, path))
    return HttpResponse(feed, content_type="text/calendar; charset=utf-8")


def invite_url(request: HttpRequest, club: Club) -> str | None:
    return absolute_url(request, reverse("join", args=[club.invite])) if club.invite else None
