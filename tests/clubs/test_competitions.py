"""Making, renaming, deleting and publishing any kind of competition."""

import re
from dataclasses import replace
from datetime import timedelta
from html import unescape

import icalendar
import pytest
from django.test import Client

from clubs.championships import planning as championships
from clubs.events import entries, planning, rulings, teams
from clubs.events.terms import Terms
from clubs.knockouts import planning as knockouts
from clubs.models import Event
from clubs.seasons import planning as seasons
from courses.models import Competition
from golfengine import Position, best_score
from tests.support import builders as make
from tests.support.builders import signed_in, text, totalling

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)
FORM = {"opens": "2026-10-01T13:00", "closes": "2026-10-01T21:00"}
FORM |= {"weeks": 2, "rounds": 2, "days_apart": 7}
MAKERS = {
    "event": lambda olive, _: make.event(olive, name="Cup"),
    "series": lambda olive, _: seasons.create_series(olive, make.terms(name="Cup"), 2),
    "championship": lambda olive, _: championships.create(olive, make.terms(name="Cup"), 2, 1),
    "knockout": lambda olive, ann: knockouts.create(olive, make.terms(name="Cup"), [olive, ann], 1),
}


@pytest.fixture
def olive(clock):
    return make.club()


@pytest.mark.parametrize(
    ("kind", "says", "events"),
    [
        (
            "event",
            "Medal, 1 October\u2069: one event, open from Thu 1 Oct, 13:00 to Thu 1 Oct, 21:00",
            1,
        ),
        ("series", "2 weekly events and an order of merit", 2),
        ("championship", "the last closes Thu 8 Oct, 21:00", 2),
        ("knockout", "a knockout for 3 players", 2),
        ("season", "Season 2026\u2069: an order of merit", 0),
    ],
)
def test_one_form_says_what_it_will_make_and_makes_it_to_order(olive, kind, says, events):
    make.member(olive, "Ann"), make.member(olive, "Bob")
    client, url = signed_in(olive.player), f"/clubs/{olive.club.code}/new"
    form = FORM | {"kind": kind, "rules": "wrap", "clearable": "on"}
    assert says in client.get(url, form | {"preview": 1}).json()["sentence"]
    assert not Event.objects.exists()
    assert client.get(client.post(url, form).url).status_code == 200
    assert Event.objects.count() == events
    for event in Event.objects.all():
        assert event.clearable
        assert best_score(Position.deal(event.competition.course.deals[-1], "wrap")) <= 0


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "knockout", "players": "Olive\nNobody"}, "no member called"),
        ({"kind": "series", "weeks": ""}, "required"),
        ({"kind": "championship", "days_apart": 0}, "1 to 60 days"),
        (
            {"kind": "event", "course": "open", "deals": "1-9", "clearable": "on"},
            "needs us to pick",
        ),
    ],
)
def test_the_sentence_and_the_form_name_the_same_fault(olive, fields, cause):
    client, url = signed_in(olive.player), f"/clubs/{olive.club.code}/new"
    assert cause in client.get(url, FORM | fields | {"preview": 1}).json()["sentence"]
    assert cause in text(client.post(url, FORM | fields))
    assert not Event.objects.exists()


def test_a_knockouts_players_are_listed_in_any_case_and_a_note_stays_text(olive):
    ann, _ = make.member(olive, "Ann"), make.member(olive, "Bob")
    form = FORM | {"kind": "knockout", "players": " ann \r\n\r\nOLIVE", "seeding": "listed"}
    client = signed_in(olive.player)
    made = client.post(f"/clubs/{olive.club.code}/new", form | {"note": "<b>Bring</b> cake"})
    assert [seed.member for seed in olive.club.knockouts.get().seeds.order_by("number")] == [
        ann,
        olive,
    ]
    assert "&lt;b&gt;Bring&lt;/b&gt; cake" in text(client.get(made.url))


@pytest.mark.parametrize("kind", MAKERS)
def test_anything_can_be_renamed_after_its_close(olive, clock, kind):
    contest = MAKERS[kind](olive, make.member(olive, "Ann"))
    clock.shift(30 * DAY)
    client = signed_in(olive.player)
    client.post(f"{contest.get_absolute_url()}rename", {"name": "Plate"})
    assert {event.name.partition(",")[0] for event in Event.objects.all()} == {"Plate"}
    log = text(client.get(f"/clubs/{olive.club.code}/log"))
    assert "renamed <bdi>Cup</bdi> to <bdi>Plate</bdi>" in log


@pytest.mark.parametrize("kind", ["series", "championship", "knockout"])
def test_a_mistake_can_be_deleted_until_someone_starts(olive, clock, kind):
    ann, client = make.member(olive, "Ann"), signed_in(olive.player)
    url = MAKERS[kind](olive, ann).get_absolute_url()
    clock.shift(timedelta(hours=3))
    client.post(f"{url}delete")
    assert (client.get(url).status_code, Competition.objects.count()) == (404, 0)
    run = MAKERS[kind](olive, ann)
    entries.start(ann, run.events.earliest("id"))
    assert "Someone has started" in text(
        client.post(f"{run.get_absolute_url()}delete", follow=True)
    )


@pytest.mark.parametrize("kind", MAKERS)
def test_a_public_link_shows_names_and_results_and_nothing_else(olive, clock, kind):
    ann, absent = make.member(olive, "Ann"), make.member(olive, "Never Played")
    contest = MAKERS[kind](olive, ann)
    event, client = Event.objects.earliest("id"), signed_in(olive.player)
    if not event.knockout:
        teams.pick(olive, event, 1, [("Reds", [ann, absent])])
    make.enter(ann, event, totalling(40))
    rulings.disqualify(olive, event, make.enter(olive, event, totalling(50)).pk, "A private reason")
    clock.shift(timedelta(hours=3))
    url = contest.get_absolute_url()
    assert "/results/" not in text(client.get(url))
    link = re.search(r"/results/\w+", text(client.post(f"{url}publish", follow=True)))[0]
    first = text(Client().get(link))
    assert "<bdi>Ann</bdi>" in first
    report = re.search(r'<details class="row-menu.*?href="([^"]*name=Ann)"', first, re.DOTALL)[1]
    assert 'value="Ann"' in text(Client().get(unescape(report)))
    pages = first + "".join(
        text(Client().get(link + q)) for q in re.findall(r'"(\?board=.*?)"', first)
    )
    secrets = ["Never Played", "A private reason", olive.club.invite, olive.club.code, contest.code]
    secrets += [str(deal) for each in Event.objects.all() for deal in each.competition.course.deals]
    assert [secret for secret in [*secrets, event.code] if secret in pages] == []
    client.post(f"{url}publish", {"off": "1"})
    client.post(f"{url}publish")
    assert Client().get(link).status_code == 404


def test_a_calendar_is_valid_when_empty_and_dates_each_change(olive, clock):
    def calendar():
        return icalendar.Calendar.from_ical(Client().get(f"/calendar/{olive.calendar}.ics").content)

    assert [part.name for part in calendar().subcomponents] == ["VTIMEZONE"]
    event = make.event(olive, hours=100)
    (made,) = calendar().events
    clock.shift(DAY)
    assert calendar().events == [made]
    planning.change(olive, event, replace(Terms.of(event), closes=made.end + DAY))
    (changed,) = calendar().events
    assert (made["sequence"], changed["sequence"]) == (0, 1)
    assert (changed["dtstamp"].dt - made["dtstamp"].dt).days == 1


def test_the_form_asks_for_a_kind_a_name_and_dates_and_folds_the_rest(olive):
    client, url = signed_in(olive.player), f"/clubs/{olive.club.code}/new"
    upfront, _, folded = (
        text(client.get(url)).partition('id="competition"')[2].partition("<details")
    )
    assert re.findall(r'name="kind" value="(\w+)"', upfront) == [*MAKERS]
    asked = re.findall(r'<input type="(?!hidden|radio)[\w-]+" name="(\w+)"', upfront)
    assert asked == ["name", "opens", "closes", "weeks"]
    assert 'value="2026-10-01T22:00"' in upfront
    assert 'value="season" checked' in text(client.get(url + re.search(r"\?kind=\w+", folded)[0]))


def test_the_points_table_and_the_eclectic_stay_out_of_the_way_until_they_are_wanted(olive):
    client, url = signed_in(olive.player), f"/clubs/{olive.club.code}/new"
    season = seasons.create(olive, "Usual")
    assert "Points by place" not in text(client.get(url))
    assert "Place 2 would get" in text(client.post(url, {"kind": "season", "points": "1 2"}))
    client.post(url, {"kind": "season", "points": "3 2 1"})
    assert "Points by place" in text(client.get(url))
    pages = (client.get(season.get_absolute_url() + end) for end in ("", "?board=eclectic"))
    codes = [[tab.code for tab in page.context["tabs"]] for page in pages]
    assert codes == [["division-1"], ["division-1", "eclectic"]]
