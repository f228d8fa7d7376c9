"""The list of members, the roster, and what an organiser can do about one member."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubs import access, joining, members, merging, roster
from clubs.forms import MemberNameForm, MergeForm, RosterForm
from clubs.models import Member
from clubs.views.club import invite_url
from clubs.views.guards import for_members, for_organisers
from common.errors import NotFound, Refusal
from common.forms import flashing_refusals
from common.links import absolute_url

_SLIPS_A_PAGE = 60


@for_members()
def listing(request: HttpRequest, me: Member) -> HttpResponse:
    club = me.club
    everyone = Paginator(club.active_members.select_related("player"), 200)
    context = {"me": me, "page": everyone.get_page(request.GET.get("page"))}
    if me.organiser:
        context |= {
            "invite": invite_url(request, club),
            "waiting": club.members.filter(status=Member.Status.PENDING).order_by("joined"),
            "unused_links": club.active_members.exclude(link=None).count(),
        }
    return render(request, "clubs/members.html", context)


@for_organisers()
def import_roster(request: HttpRequest, me: Member) -> HttpResponse:
    form = RosterForm(request)
    if form.is_valid():
        with form.showing_refusals() as data:
            if "confirmed" in request.POST:
                added = joining.add_roster(me, [n for n in data["names"].splitlines() if n.strip()])
                messages.success(request, f"Added {added}. Give each one their link or slip.")
                return redirect("slips", me.club.code)
            if data["file"] and data["names"].strip():
                raise Refusal("bad_roster", "Either paste names or choose a file, not both.")
            file = data["file"]
            read = (
                roster.from_file(file.read(roster.MAX_BYTES + 1))
                if file
                else roster.from_text(data["names"])
            )
            new, known = joining.split_known(me.club, read.names)
            preview = {"me": me, "new": new, "known": known, "notes": read.notes}
            return render(request, "clubs/roster_preview.html", preview | {"names": "\n".join(new)})
    context = {
        "form": form,
        "heading": "Add members",
        "intro": "You see a preview first. Each member then gets a personal link.",
        "button": "Preview",
        "back": reverse("members", args=[me.club.code]),
    }
    return render(request, "common/form_page.html", context)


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
            members.rename(me, member, data["name"])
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
                members.remove(me, member)
            case "promote" | "demote":
                members.set_organiser(me, member, action == "promote")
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
        members.remove(me, me)
        messages.success(request, f"You have left {me.club.name}.")
    return redirect("clubs")


def _personal_url(request: HttpRequest, member: Member) -> str:
    return absolute_url(request, reverse("claim", args=[member.link]))
