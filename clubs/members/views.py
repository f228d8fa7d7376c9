"""The list of members, the roster, and what an organiser can do about one member."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubs import access
from clubs.club.views import invite_url
from clubs.guards import for_members, for_organisers
from clubs.members import joining, membership, merging
from clubs.members.forms import MemberNameForm, MergeForm
from clubs.models import Member
from common.errors import NotFound
from common.ui.forms import flashing_refusals
from common.ui.links import absolute_url

_SLIPS_A_PAGE = 60


@for_members()
def listing(request: HttpRequest, me: Member) -> HttpResponse:
    club = me.club
    everyone = Paginator(club.active_members.select_related("player"), 200)
    context = {"me": me, "page": everyone.get_page(request.GET.get("page"))}
    if me.organiser:
        context |= {
            "invite": invite_url(request, club),
            "waiting": club.members.pending().order_by("joined"),
            "unused_links": club.active_members.exclude(link=None).count(),
        }
    return render(request, "clubs/members.html", context)


@for_organisers()
def slips(request: HttpRequest, me: Member) -> HttpResponse:
    waiting = Paginator(me.club.active_members.exclude(link=None), _SLIPS_A_PAGE)
    page = waiting.get_page(request.GET.get("page"))
    links = [(member, _personal_url(request, member)) for member in page]
    text = "\n".join(f"{member.name}: {url}" for member, url in links)
    return render(
        request, "clubs/slips.html", {"me": me, "page": page, "slips": links, "text": text}
    )


@for_organisers()
def detail(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    member = access.fellow(me, member_id)
    is_merge = "duplicate" in request.POST
    name_form = MemberNameForm(request, bound=not is_merge, initial={"name": member.name})
    merge_form = MergeForm(request, member, bound=is_merge)
    if name_form.is_valid():
        with name_form.showing_refusals() as data:
            membership.rename(me, member, data["name"])
            messages.success(
                request, "Renamed. Past results keep the name they were published with."
            )
            return redirect(member)
    if merge_form.is_valid():
        with merge_form.showing_refusals() as data:
            merging.merge(me, member, data["duplicate"])
            messages.success(request, "Merged. Past results stay as they were published.")
            return redirect("clubs" if data["duplicate"] == me else member)
    context = {"me": me, "member": member, "name_form": name_form, "merge_form": merge_form}
    if member.link and not member.has_account:
        context["link"] = _personal_url(request, member)
    return render(request, "clubs/member.html", context)


@require_POST
@for_organisers()
def act(request: HttpRequest, me: Member, member_id: int, action: str) -> HttpResponse:
    member = access.fellow(me, member_id)
    with flashing_refusals(request):
        match action:
            case "approve":
                joining.approve(me, member)
            case "remove":
                membership.remove(me, member)
            case "promote" | "demote":
                membership.set_organiser(me, member, action == "promote")
            case "reissue":
                joining.reissue(me, member)
                return redirect(member)
            case _:
                raise NotFound("There is no such thing to do to a member.")
        if member == me and action == "remove":
            return redirect("clubs")
    return redirect("members", me.club.code)


@require_POST
@for_members()
def leave(request: HttpRequest, me: Member) -> HttpResponse:
    with flashing_refusals(request):
        membership.remove(me, me)
        messages.success(request, f"You have left {me.club.name}.")
    return redirect("clubs")


def _personal_url(request: HttpRequest, member: Member) -> str:
    return absolute_url(request, reverse("claim", args=[member.link]))
