"""The club’s handicaps, and the working behind each."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from clubs import access
from clubs.guards import for_members
from clubs.handicaps import records
from clubs.handicaps.forms import HandicapForm
from clubs.models import Member
from common.wording import handicap_text
from golfengine import Rules
from golfengine.scoring.handicaps import MIN_CARDS
from golfengine.solver.ratings import MEAN_RATING


@for_members()
def handicap_list(request: HttpRequest, me: Member) -> HttpResponse:
    rules = chosen_rules(request, me)
    rows = records.listed(me.club, rules)
    context = {"me": me, "rules": rules, "rule_sets": list(Rules), "rows": rows}
    return render(request, "clubs/handicaps.html", context)


@for_members()
def handicap(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    member, rules = access.fellow(me, member_id), chosen_rules(request, me)
    record = records.record_of(member, rules)
    starting = "" if record.starting is None else handicap_text(record.starting)
    form = HandicapForm(request, editing={"value": starting})
    if request.method == "POST":
        access.organiser(me)
    if form.is_valid():
        records.set_starting(me, member, rules, form.cleaned_data["value"])
        messages.success(request, _("Saved, and noted in the club’s log."))
        return redirect(request.get_full_path())
    worked_out = record.worked_out
    counted = worked_out.counted if worked_out else ()
    events = me.club.events.select_related("competition").in_bulk([r.event for r in record.held])
    rounds = [(events[r.event], r, index in counted) for index, r in enumerate(record.held)]
    context = {
        "me": me,
        "member": member,
        "rules": rules,
        "record": record,
        "worked_out": worked_out,
        "rounds": rounds[::-1],
        "needed": MIN_CARDS - len(rounds),
        "mean_rating": MEAN_RATING[rules],
        "form": form,
    }
    return render(request, "clubs/handicap.html", context)


def chosen_rules(request: HttpRequest, me: Member) -> Rules:
    asked = request.GET.get("rules")
    return Rules(asked if asked in list(Rules) else me.club.rules)
