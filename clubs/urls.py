from django.urls import URLPattern, include, path

from clubs import access
from clubs.views import arrivals, boards, club, event, people, planning, season
from clubs.views.guards import Finder, for_members


def _board_views(find: Finder) -> list[URLPattern]:
    views = {"screen": boards.screen, "print": boards.paper, "results.csv": boards.csv}
    return [path(route, for_members(find)(view)) for route, view in views.items()]


_club = [
    path("", club.home, name="club"),
    path("settings", club.configure, name="club-settings"),
    path("invite", club.reset_invite, name="reset-invite"),
    path("log", club.log, name="club-log"),
    path("leave", people.leave, name="leave-club"),
    path("roster", people.import_roster, name="roster"),
    path("slips", people.slips, name="slips"),
    path("members", people.listing, name="members"),
    path("members/<id:member_id>", people.detail, name="member"),
    path("members/<id:member_id>/<code:action>", people.act, name="member-action"),
    path("handicaps", season.handicap_list, name="handicaps"),
    path("handicaps/<id:member_id>", season.handicap, name="handicap"),
    path("honours", season.honours, name="honours"),
    path("events/new", planning.new_event, name="new-event"),
    path("series/new", planning.new_series, name="new-series"),
    path("championships/new", planning.new_championship, name="new-championship"),
    path("seasons/new", season.new, name="new-season"),
]

_event = [
    path("", event.page, name="event"),
    path("edit", planning.edit_event, name="edit-event"),
    path("copy", planning.copy_event, name="copy-event"),
    path("cancel", planning.cancel_event, name="cancel-event"),
    path("withdraw", event.withdraw, name="withdraw"),
    path("course", event.play_course, name="play-course"),
    path("admit", event.admit, name="admit"),
    path("admit/<id:member_id>", event.admit, name="admit"),
    path("disqualify/<id:card_id>", event.ruling, {"out": True}, name="disqualify"),
    path("reinstate/<id:card_id>", event.ruling, {"out": False}, name="reinstate"),
    *_board_views(access.at_event),
]

_championship = [
    path("", boards.championship, name="championship"),
    *_board_views(access.at_championship),
]

urlpatterns = [
    path("clubs/", club.index, name="clubs"),
    path("clubs/new", club.found, name="found-club"),
    path("clubs/<code:code>/", include(_club)),
    path("events/<code:code>/", include(_event)),
    path("championships/<code:code>/", include(_championship)),
    path("seasons/<code:code>/", season.page, name="season"),
    path("seasons/<code:code>/edit", season.edit, name="edit-season"),
    path("join/<code:invite>", arrivals.join, name="join"),
    path("member/<code:link>", arrivals.claim, name="claim"),
    path("calendar/<code:secret>.ics", club.calendar, name="calendar"),
]
