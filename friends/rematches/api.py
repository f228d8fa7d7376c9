"""Rematches over HTTP."""

from typing import Any

from django.http import HttpRequest
from ninja import Router

from common.limits.addresses import address_of
from common.ui.api import answers
from courses import competitions
from courses.api import PublicCourseOut, describe_public
from friends.rematches import asking
from players.api import caller

router = Router(tags=["friends"])


@router.post("/courses/{code}/rematch", response=answers(PublicCourseOut))
def ask_for_rematch(request: HttpRequest, code: str) -> dict[str, Any]:
    """For anyone who finished it: a course on the same terms, the same one for all who ask."""
    made = asking.rematch(competitions.find(code), caller(request), address_of(request))
    return describe_public(made)
