from django.contrib import admin
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import include, path, re_path
from django.utils.translation import gettext as _
from django.views.generic import RedirectView

from common.errors import Forbidden
from common.languages import choosing
from common.ui import problems
from golfsite import pages
from golfsite.api import api, no_such_call
from players.device_views import switch

# An address is tried against each route in turn, so those that a crowd asks for come early.
# A member's "link" is identity's, and clubs would take it for one of its own actions.
_WITH_PAGES = [
    *("home", "identity", "play", "clubs", "courses", "friends"),
    *("players", "moderation", "history", "coaching", "inbox"),
]

admin.site.site_header = admin.site.site_title = "Par 45 admin"
admin.site.unregister(Group)


def admin_login(request: HttpRequest) -> HttpResponse:
    """Through our own sign-in page, since the admin's is not throttled."""
    if not request.user.is_authenticated:
        return redirect("/signin?next=/admin/")
    if not request.user.is_staff:
        raise Forbidden("not_staff", _("These pages are for whoever runs this server."))
    return redirect("admin:index")


urlpatterns = [
    path("healthz", pages.healthz, name="healthz"),
    path("language", choosing.choose, name="language"),
    path("about", pages.about, name="about"),
    path("api/v1/", api.urls),
    re_path("^api/", no_such_call),
    path("admin/login/", admin_login),
    path("admin/logout/", switch),
    path("admin/password_change/", RedirectView.as_view(pattern_name="password")),
    path("admin/", admin.site.urls),
    *(path("", include(f"{app}.urls")) for app in _WITH_PAGES),
]

handler400 = problems.bad_request
handler403 = problems.forbidden
handler404 = problems.not_found
handler500 = problems.server_error
