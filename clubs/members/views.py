"""The list of members, their slips, and what an organiser can do about one member."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs import access
from clubs.club.views import invite_url
from clubs.guards import for_members, for_organisers
from clubs.members import joining, merging, names, removal, roles, slips
from clubs.members.forms import MemberNameForm, MergeForm, told_apart, with_facts
from clubs.members.messages import applicants
from clubs.models import Member
from common.errors import Conflict, NotFound
from common.languages.alphabet import Alphabetical
from common.text import isolate
from common.ui.forms import flashing_refusals
from common.ui.links import absolute_url
from players.visitors import next_url

_MEMBERS_A_PAGE = 200
# Twenty sheets of paper. Each QR code takes some milliseconds to draw.
_SLIPS_A_PAGE = 240


@for_members()
def listing(request: HttpRequest, me: Member) -> HttpResponse:
    club = me.club
    everyone = Paginator(club.active_members.select_related("player"), _MEMBERS_A_PAGE)
    context = {"me": me, "page": everyone.get_page(request.GET.get("page"))}
    if me.organiser:
        context |= {
            "invite": invite_url(request, club),
            "waiting": applicants(club),
            "removed": club.members.restorable().order_by(Alphabetical("name_key")),
            "unused_links": slips.unused(club).count(),
        }
    return render(request, "clubs/members.html", context)


@for_organisers()
def print_slips(request: HttpRequest, me: Member) -> HttpResponse:
    everyone, newest = slips.unused(me.club), slips.newest(me.club)
    counts = {"everyone": everyone.count(), "new": newest.count()}
    only_new = request.GET.get("who") == "new" and counts["new"] > 0
    pages = Paginator(newest if only_new else everyone, _SLIPS_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    links = [(member, _personal_url(request, member)) for member in page]
    context = {
        "me": me,
        "page": page,
        "slips": links,
        "counts": counts,
        "only_new": only_new,
        "text": "\n".join(f"{isolate(member.name)}: {url}" for member, url in links),
    }
    return render(request, "clubs/slips.html", context)


@for_organisers()
def detail(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    member = access.fellow(me, member_id)
    is_merge = "duplicate" in request.POST
    name_form = MemberNameForm(request, bound=not is_merge, editing={"name": member.name})
    merge_form = MergeForm(request, member, bound=is_merge)
    if name_form.is_valid():
        with name_form.showing_refusals() as data:
            names.rename(me, member, data["name"])
            done = _("Renamed. Past results keep the name they were published with.")
            messages.success(request, done)
            return redirect(member)
    if merge_form.is_valid():
        with merge_form.showing_refusals():
            return _merge(request, me, member, merge_form)
    context = {"me": me, "member": member, "name_form": name_form, "merge_form": merge_form}
    context |= {"follows": removal.what_follows(member), "cards": removal.in_open_events(member)}
    if member.link and not member.has_device:
        context["link"] = _personal_url(request, member)
    return render(request, "clubs/member.html", context)


def _plan(request: HttpRequest, me: Member, keep: Member, duplicate: Member) -> HttpResponse:
    plan = merging.plan(me, keep, duplicate)
    records = with_facts(me.club.members.filter(pk__in=[keep.pk, duplicate.pk]))
    context = {"me": me, "keep": keep, "duplicate": duplicate, "plan": plan}
    context["both"] = [(member, told_apart(member)) for member in records]
    return render(request, "clubs/merge.html", context)


def _merge(request: HttpRequest, me: Member, keep: Member, form: MergeForm) -> HttpResponse:
    duplicate, device, agreed = (form.cleaned_data[it] for it in ("duplicate", "device", "agreed"))
    if "preview" in request.POST:
        return _plan(request, me, keep, duplicate)
    try:
        device = merging.merge(me, keep, duplicate, device=device, agreed=agreed)
    except Conflict as conflict:
        if conflict.code != "check_again":
            raise
        return _plan(request, me, keep, duplicate)
    if device is None:
        done = _("Merged. %(name)s has yet to use their personal link.")
    elif keep.has_account:
        done = _("Merged. %(name)s carries on with the account that joined as %(device)s.")
    else:
        done = _("Merged. %(name)s carries on from the device that joined as %(device)s.")
    parts = {"name": isolate(keep.name), "device": isolate((device or keep).name)}
    messages.success(request, done % parts)
    return redirect("clubs" if me in (keep, duplicate) and device != me else keep)


@require_POST
@for_organisers()
def act(request: HttpRequest, me: Member, member_id: int, action: str) -> HttpResponse:
    member = access.fellow(me, member_id)
    with flashing_refusals(request):
        match action:
            case "approve":
                joining.approve(me, member)
            case "remove":
                if "disqualify" in request.POST:
                    removal.disqualify_and_remove(me, member, request.POST.get("reason", ""))
                else:
                    removal.remove(me, member)
                if member == me:
                    return redirect("clubs")
            case "restore":
                removal.restore(me, member)
            case "promote" | "demote":
                roles.set_organiser(me, member, action == "promote")
            case "invite" | "uninvite":
                roles.invite(me, member, action == "invite")
                return redirect(member)
            case "handover":
                roles.hand_over(me, member)
            case "reissue":
                slips.reissue(me, member)
                return redirect(member)
            case _:
                raise NotFound(_("There is no such thing to do to a member."))
    return redirect(next_url(request, reverse("members", args=[me.club.code])))


@require_POST
@for_members()
def answer_invitation(request: HttpRequest, me: Member) -> HttpResponse:
    roles.answer_invitation(me, "refuse" not in request.POST)
    if me.organiser:
        messages.success(request, _("You are now an organiser of this club."))
    return redirect(me.club)


@require_POST
@for_members()
def leave(request: HttpRequest, me: Member) -> HttpResponse:
    with flashing_refusals(request):
        removal.remove(me, me)
        messages.success(request, _("You have left %(club)s.") % {"club": isolate(me.club.name)})
    return redirect("clubs")


def _personal_url(request: HttpRequest, member: Member) -> str:
    return absolute_url(request, reverse("claim", args=[member.link]))
