import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from clubs.championships import planning as championships
from clubs.knockouts import planning as knockouts
from clubs.knockouts import rulings
from clubs.seasons import planning as seasons
from tests.support import builders as make
from tests.support.builders import signed_in, text, totalling

pytestmark = pytest.mark.django_db


def home(member):
    return signed_in(member.player).get(member.club.get_absolute_url())


def test_it_leads_with_what_is_open_then_the_standings_then_results_with_winners(clock):
    olive = make.club()
    ann, season = make.member(olive, "Ann"), seasons.create(olive, "Winter")

    def play_a_week(name):
        event = make.event(olive, name=name, season=season)
        for member, total in ((ann, 41), (olive, 50)):
            make.enter(member, event, totalling(total))
        clock.shift(timedelta(days=1))
        home(ann)
        with CaptureQueriesContext(connection) as queries:
            home(ann)
        return len(queries)

    assert play_a_week("April") == play_a_week("May")
    make.event(olive, name="June")
    page = " ".join(strip_tags(text(home(ann))).split())
    assert re.search(
        "Open now.*June.*Standings.*Winter.*1Ann.*Results.*May.*Won by Ann.*April", page
    )
    assert "New competition" not in page
    assert text(home(olive)).count("New competition") == 1


def test_a_knockouts_round_is_open_only_to_those_with_a_match_in_it(clock):
    olive = make.club()
    ann, bob, outside = (make.member(olive, name) for name in ("Ann", "Bob", "Cy"))
    knockouts.create(olive, make.terms(name="Cup"), [olive, ann, bob], 1)
    assert [len(home(m).context["open_now"]) for m in (olive, ann, outside)] == [0, 1, 0]
    calendar = signed_in(ann.player).get(f"/calendar/{ann.calendar}.ics")
    assert "your match against" in text(calendar)


def offers_to_enter(member):
    """On the club's page, and on the site's."""
    pages = home(member), signed_in(member.player).get("/")
    return [text(page).count(">Enter</a>") for page in pages]


def test_someone_who_missed_the_cut_is_not_asked_to_enter_the_next_round(clock):
    olive = make.club()
    ann, bob = (make.member(olive, name) for name in ("Ann", "Bob"))
    championship = championships.create(olive, make.terms(), 2, 1, cut_after=1, cut_size=1)
    for member, total in ((ann, 40), (bob, 50)):
        make.enter(member, championship.events.get(round_number=1), totalling(total))
    clock.shift(timedelta(days=1))
    assert [offers_to_enter(member) for member in (ann, bob)] == [[1, 1], [0, 0]]


def test_someone_whose_match_was_awarded_against_them_is_not_asked_to_enter_it(clock):
    olive = make.club()
    ann = make.member(olive, "Ann")
    knockout = knockouts.create(olive, make.terms(), [olive, ann], 1)
    assert offers_to_enter(ann) == [1, 1]
    match, seed = knockout.events.get().matches.get(), knockout.seeds.get(member=olive)
    rulings.award(olive, knockout, match.pk, seed.pk, "Ann is abroad")
    assert offers_to_enter(ann) == [0, 0]
