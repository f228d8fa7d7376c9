"""An organiser ends, removes, deletes or copies something, and is told what follows."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from clubs import honours
from clubs.contests import managing
from clubs.events import entries, planning
from clubs.events.terms import Terms
from clubs.knockouts import planning as knockouts
from clubs.models import Event
from clubs.seasons import planning as seasons
from common import due
from common.errors import Conflict, NotFound
from common.text import isolate
from courses.models import Competition
from tests.support import builders as make
from tests.support.builders import signed_in, text

pytestmark = pytest.mark.django_db

DAY, GOOD, BAD = timedelta(days=1), [4] * 9, [6] * 9


@pytest.fixture
def olive(clock):
    return make.club()


@pytest.mark.parametrize("cancel", [True, False])
def test_ending_a_series_early_asks_about_its_other_weeks(olive, clock, cancel):
    season, client = seasons.create_series(olive, make.terms(), 3), signed_in(olive.player)
    first, *others = season.events.in_order()
    make.enter(olive, first, GOOD)
    clock.shift(DAY)
    url = season.get_absolute_url()
    assert "Counts towards" in text(client.get(others[0].get_absolute_url()))
    assert "Cancel the weeks that have not closed" in text(client.get(f"{url}end"))
    page = text(client.post(f"{url}end", {"cancel": "on"} if cancel else {}, follow=True))
    assert [week.competition.cancelled for week in season.events.in_order()] == [0, cancel, cancel]
    assert "Counts towards" in text(client.get(first.get_absolute_url()))
    for week in others:
        assert week.name not in page
        assert "Counts towards" not in text(client.get(week.get_absolute_url()))
    assert honours.of_runs(olive.club, "season")[0].names == ["Olive"]


def test_cancelling_is_not_suggested_for_a_week_that_someone_has_played(olive):
    season, client = seasons.create_series(olive, make.terms(), 2), signed_in(olive.player)
    url = f"{season.get_absolute_url()}end"
    assert client.get(url).context["form"]["cancel"].value()
    entries.start(olive, season.events.in_order()[0])
    assert not client.get(url).context["form"]["cancel"].value()


class Cup:
    """A and B have won their semi-finals, whose window is still open."""

    def __init__(self, olive, days_apart=1):
        self.a, self.b, self.c, self.d = field = [make.member(olive, name) for name in "ABCD"]
        self.knockout = knockouts.create(olive, make.terms(name="Cup"), field, days_apart)
        self.semis, final = self.knockout.events.rounds()
        scores = zip(field, (GOOD, GOOD, BAD, BAD), strict=True)
        self.cards = {member: make.enter(member, self.semis, holes) for member, holes in scores}
        due.settle()
        self.final = Event.objects.get(pk=final.pk)

    def champions(self):
        return [each.names for each in honours.of_runs(self.knockout.club, "knockout")]


def test_a_disqualification_too_late_for_the_draw_says_so_and_leads_to_the_award(olive):
    cup, client = Cup(olive), signed_in(olive.player)
    url = f"{cup.semis.get_absolute_url()}disqualify/"
    assert "goes on" not in text(client.get(f"{url}{cup.cards[cup.a].pk}"))
    entries.start(cup.b, cup.final)
    assert "does not change who goes on" in text(client.get(f"{url}{cup.cards[cup.d].pk}"))
    page = text(client.get(url := f"{url}{cup.cards[cup.a].pk}"))
    assert f"{isolate('A')} still goes on" in page
    award = client.post(url, {"reason": "Was told the cards"}).url
    assert f'href="{award}"' in page
    client.post(award, {"winner": cup.b.seeds.get().pk, "reason": "A is disqualified"})
    assert cup.champions() == [["B"]]


@pytest.mark.parametrize("days_apart", [0, 1])
def test_a_final_closes_now_inside_an_earlier_rounds_window(olive, days_apart):
    cup = Cup(olive, days_apart)
    make.enter(cup.b, cup.final, [5])
    page = signed_in(olive.player).post(f"{cup.final.get_absolute_url()}close", follow=True)
    assert "This event has closed." in text(page)
    assert cup.champions() == [["B"]]
    assert not olive.club.events.not_closed().exists()


def test_a_round_still_cannot_close_before_one_that_is_being_played(olive):
    field = [make.member(olive, name) for name in "ABCD"]
    semis, final = knockouts.create(olive, make.terms(), field, 1).events.rounds()
    early = Terms.of(semis).closes - timedelta(hours=1)
    terms = replace(Terms.of(final), opens=early - timedelta(minutes=1), closes=early)
    with pytest.raises(Conflict, match="cannot close before"):
        planning.change(olive, final, terms)


@pytest.mark.parametrize(
    ("form", "board"),
    [
        ({}, [("1", "Ann")]),
        ({"disqualify": 1, "reason": "Two names"}, [("DQ", "Ann")]),
    ],
)
def test_removing_says_that_a_finished_card_counts_and_offers_to_disqualify(olive, form, board):
    ann, event, client = make.member(olive, "Ann"), make.event(olive), signed_in(olive.player)
    url = ann.get_absolute_url()
    assert "disqualify" not in text(client.get(url))
    make.enter(ann, event, GOOD)
    page = text(client.get(url))
    assert f"{isolate('Medal')}: the finished card still counts." in page
    assert "Remove, and disqualify" in page
    assert "give a reason" in text(client.post(f"{url}/remove", {"disqualify": 1}, follow=True))
    assert ann in olive.club.active_members
    client.post(f"{url}/remove", form)
    assert ann not in olive.club.active_members
    assert make.summary(make.event_board(event)) == board


def test_removing_someone_in_the_middle_of_a_match_says_who_goes_on(olive):
    cup, client = Cup(olive), signed_in(olive.player)
    make.enter(cup.a, cup.final, [1])
    assert "walkover" not in text(client.get(cup.d.get_absolute_url()))
    page = strip_tags(text(client.get(url := cup.a.get_absolute_url())))
    for said in ("round in play is withdrawn", "opponent gets a walkover", "and disqualify"):
        assert said in page
    client.post(f"{url}/remove")
    assert cup.champions() == [["B"]]


@pytest.mark.parametrize("change", [planning.close_now, planning.cancel, planning.restore])
def test_a_change_that_waited_behind_a_deletion_is_refused(olive, change):
    event = make.event(olive)
    managing.delete(olive, Event.objects.get(pk=event.pk))
    with pytest.raises(NotFound):
        change(olive, event)


def test_a_single_event_can_be_deleted_until_someone_starts(olive, clock):
    client, event = signed_in(olive.player), make.event(olive)
    url = event.get_absolute_url()
    assert f'action="{url}delete"' in text(client.get(url))
    assert "is deleted" in text(client.post(f"{url}delete", follow=True))
    assert (client.get(url).status_code, Competition.objects.count()) == (404, 0)
    entries.start(olive, started := make.event(olive))
    series = seasons.create_series(olive, make.terms(name="League"), 2)
    counted = make.event(olive, season=series)
    clock.shift(DAY)
    for stays in (started, series.events.in_order()[1], counted):
        assert "/delete" not in text(client.get(stays.get_absolute_url()))
        with pytest.raises(Conflict):
            managing.delete(olive, stays)


@pytest.mark.parametrize(
    ("name", "suggested", "moved_on"),
    [
        ("Medal, 1 October", "Medal, 8 October", "Medal, 5 November"),
        ("1 oct 2026 stableford", "8 Oct 2026 stableford", "5 Nov 2026 stableford"),
        ("Turnier am 1. Oktober", "Turnier am 8. Oktober", "Turnier am 5. November"),
        ("Medal 01/10/2026", "Medal 08/10/2026", "Medal 05/11/2026"),
        ("The 21 October Club", "The 21 October Club", "The 21 October Club"),
    ],
)
def test_a_copys_name_has_the_new_date(olive, name, suggested, moved_on):
    client, url = signed_in(olive.player), f"{make.event(olive, name=name).get_absolute_url()}copy"
    assert f'value="{suggested}"' in text(client.get(url))
    client.post(url, {"name": suggested, "opens": "2026-11-05T19:00", "closes": "2026-11-05T22:00"})
    assert Event.objects.latest("id").name == moved_on
