"""Which language to answer in: the address's, the one chosen on this device, or the browser's."""

from functools import cache
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from common.errors import Refusal
from common.languages import ENGLISH
from common.ui.cookies import keep_cookie
from common.ui.middleware import Middleware

# Programs read the API's values, and the admin's own labels are not translated.
_ENGLISH_UNLESS_ASKED = ("/api/", "/admin/", "/healthz")


class SpeakTheirLanguage(Middleware):
    def __call__(self, request: HttpRequest) -> HttpResponse:
        fixed = request.path.startswith(_ENGLISH_UNLESS_ASKED)
        usual = ENGLISH if fixed else translation.get_language_from_request(request)
        language = named_in(request.META.get("QUERY_STRING", ""), usual)
        with translation.override(language):
            response = self.get_response(request)
        response.setdefault("Content-Language", language)
        if not fixed and request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME) == language:
            # Renewed with the login, since a browser keeps no cookie for much over a year.
            renewing = any(name.endswith("-login") for name in response.cookies)
            if renewing and settings.LANGUAGE_COOKIE_NAME not in response.cookies:
                keep_cookie(response, settings.LANGUAGE_COOKIE_NAME, language)
        return response


def named_in(query: str, otherwise: str = ENGLISH) -> str:
    """`?language=de` is for what does not go by a browser's choice: sockets, the API, calendars."""
    named = dict(parse_qsl(query)).get("language", "")
    return named if named in dict(settings.LANGUAGES) else otherwise


def with_language(path: str) -> str:
    """An address that a program will be answered at in the present reader's language."""
    language = translation.get_language()
    return path if language == ENGLISH else f"{path}?language={language}"


@cache
def names() -> dict[str, str]:
    """What each language calls itself, by its code."""
    found: dict[str, str] = {}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            name = pgettext("the name of your language, in itself", "English")
        found[code] = code if name in found.values() else name
    return found


# The pages that are kept for offline use can carry no token.
@csrf_exempt
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    language, back = request.POST.get("language", ""), request.POST.get("next", "")
    if language not in names():
        raise Refusal("bad_language", _("This server does not speak that language."))
    back = back or request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(back, request.get_host()) and back.isprintable()
    response = HttpResponseRedirect(_naming_no_language(back) if ours else "/")
    keep_cookie(response, settings.LANGUAGE_COOKIE_NAME, language)
    return response


def _naming_no_language(url: str) -> str:
    parts = urlsplit(url)
    kept = [pair for pair in parts.query.split("&") if not pair.startswith("language=")]
    return parts._replace(query="&".join(kept)).geturl()
