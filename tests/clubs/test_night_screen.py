"""What the big screen shows in the middle of a night, and at its close."""

from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.championships import planning as championships
from clubs.events import rulings, teams
from clubs.handicaps import records
from clubs.knockouts import planning as knockouts
from clubs.members import merging
from clubs.seasons import divisions
from clubs.seasons import planning as seasons
from golfengine import Rules
from tests.support import builders as make
from tests.support.nights import Night

pytestmark = pytest.mark.django_db


@pytest.fixture
def olive(clock):
    return make.club()


def names(people):
    return [person.name for person in people]


def steps(night):
    found = night.screen().context["results"].steps
    return {step.people[0].place: names(step.people) for step in found}


def panels(night):
    return {
        panel.title.replace("\u2068", "").replace("\u2069", ""): [
            f"{it.place} {it.name} {it.says}".strip() for it in panel.people
        ]
        for panel in night.screen().context["results"].panels
    }


def test_the_door_gives_way_to_the_scores_and_a_finisher_takes_the_lead(olive):
    night = Night(olive)
    night.play(Ann=[])
    assert night.screen().context["stage"] == "door"
    night.play(Bob=[9, 9], Cy=[0, 4, -2], Di=[0, 2, 0])
    page = night.screen()
    assert page.context["stage"] == "middle"
    assert names(page.context["room"].leaders) == ["Cy", "Di"]
    assert "4 holes cleared" in page.text
    night.play(Eve=60)
    assert names(night.screen().context["room"].leaders) == ["Eve"]


def test_a_merge_and_a_ruling_half_way_through_reach_the_screen(olive):
    night = Night(olive)
    night.play(Ann=50, Annie=41, Bob=45, Cy=48)
    ann, annie = (olive.club.members.get(name=name) for name in ("Ann", "Annie"))
    merging.merge(olive, ann, annie)
    bobs = night.event.entries.get(member__name="Bob").card_id
    rulings.disqualify(olive, night.event, bobs, "Two phones")
    page = night.screen()
    room = page.context["room"]
    assert [(it.place, it.name, it.figure) for it in room.done] == [
        *(("1", "Cy", "+3"), ("2", "Ann", "+5"), ("WD", "Annie", ""), ("DQ", "Bob", ""))
    ]
    night.do("close")
    assert steps(night) == {"1": ["Cy"], "2": ["Ann"]}
    for shown in (page, night.screen(), night.client.get(f"{night.url}sheet")):
        assert "Two phones" not in shown.text
    rulings.reinstate(olive, night.event, bobs, "One was a calculator")
    assert steps(night) == {"1": ["Bob"], "2": ["Cy"], "3": ["Ann"]}


@pytest.mark.parametrize(
    ("totals", "expected"),
    [
        ((41, 41, 45, 50), {"T1": ["A", "B"], "3": ["C"]}),
        ((41, 45, 45, 50), {"1": ["A"], "T2": ["B", "C"]}),
        ((41, 42, 45, 45), {"1": ["A"], "2": ["B"], "T3": ["C", "D"]}),
        ((45, 45, 45, 45), {"T1": ["A", "B", "C", "D"]}),
    ],
)
def test_those_who_tie_share_a_step(olive, totals, expected):
    night = Night(olive)
    night.play(**dict(zip("ABCD", totals, strict=True)))
    night.do("close")
    assert steps(night) == expected


def test_a_countback_is_explained_on_the_podium(olive):
    night = Night(olive)
    night.play(Ann=[9, *[5] * 8], Bob=[*[5] * 8, 9])
    night.do("close")
    assert steps(night) == {"1": ["Ann"], "2": ["Bob"]}
    assert "ahead on the last six</small>" in night.screen().text


@pytest.mark.parametrize("cards", [{}, {"Ann": [5, 5]}])
def test_nobody_finishing_is_said(olive, cards):
    night = Night(olive)
    night.play(**cards)
    for page in (night.do("close"), night.screen(), night.client.get(f"{night.url}sheet")):
        assert "Nobody finished" in page.text


def test_every_prize_is_on_the_screen_the_sheet_and_the_chat_text(olive):
    a, b, c, d = (make.member(olive, name) for name in "ABCD")
    records.set_starting(olive, d, Rules.QUEENS, Decimal(18))
    season = seasons.create(olive, "Winter", [10, 6])
    teams.pick(olive, season, 1, [("Reds", [a, c]), ("Blues", [b, d])])
    divisions.assign(olive, season, {a: 1, b: 1, c: 2, d: 2})
    night = Night(olive, make.event(olive, season=season, skins=True))
    night.play(A=41, B=42, C=43, D=44)
    desk = night.do("close")
    assert panels(night) == {
        "Net": ["1 D"],
        "Teams": ["1 Reds", "2 Blues"],
        "Skins": ["1 A"],
        "Division 1": ["1 A", "2 B"],
        "Division 2": ["1 C", "2 D"],
        "Winter: Division 1": ["1 A", "2 B"],
        "Winter: Division 2": ["1 C", "2 D"],
    }
    for text in (desk.context["chat_text"], night.client.get(f"{night.url}sheet").text):
        assert all(word in text for word in ("Net", "Reds", "Skins", "Division 2", "Winter"))


def test_the_season_is_shown_as_that_night_changed_it_however_late_it_is_looked_at(olive, clock):
    season, nights = seasons.create(olive, "Winter", [10, 6, 3, 1]), []
    for cards in ({"A": 41, "B": 42, "C": 43}, {"B": 41, "D": 42}, {"C": 41}):
        nights.append(Night(olive, make.event(olive, season=season, walk_ins=True)))
        nights[-1].play(**cards)
        nights[-1].do("close")
        clock.shift(timedelta(days=7))
    assert panels(nights[1]) == {
        "Winter: Order of merit": [
            *("1 B up 1 place", "2 A down 1 place", "3 D new", "4 C down 1 place")
        ]
    }


def test_the_podiums_code_leads_each_member_to_their_own_card(olive):
    night, absent = Night(olive), make.member(olive, "Absent")
    night.play(Ann=41, Bob=42)
    night.do("close")
    assert night.screen().context["url"].endswith(f"{night.url}card")
    for entry in night.event.entries.with_card():
        found = make.signed_in(entry.member.player).get(f"{night.url}card")
        assert found.url == entry.card.get_absolute_url()
    assert make.signed_in(absent.player).get(f"{night.url}card").url == night.url


def test_a_championship_has_a_podium_and_a_knockout_names_its_champion(olive, clock):
    ann, client = make.member(olive, "Ann"), make.signed_in(olive.player)
    championship = championships.create(olive, make.terms(), 2, 1)
    knockout = knockouts.create(olive, make.terms(), [olive, ann], 1)
    final = knockout.events.get()
    assert client.get(f"{knockout.get_absolute_url()}screen").context["champion"] is None
    make.enter(ann, final, [1] * 9), make.enter(olive, final, [9] * 9)
    for contest in (knockout, final):
        page = client.get(f"{contest.get_absolute_url()}screen")
        assert str(page.context["champion"]) == "Ann"
        assert "<h2>Champion</h2>" in page.text
    screen = f"{championship.get_absolute_url()}screen"
    for round_ in championship.events.rounds():
        make.enter(ann, round_, [4] * 9)
        assert client.get(screen).context["stage"] == "middle"
        clock.shift(timedelta(days=1, minutes=1))
    assert names(client.get(screen).context["results"].steps[0].people) == ["Ann"]


def test_queries_do_not_grow_with_the_room(olive):
    night, counts = Night(olive), []
    for batch in "AB":
        night.play(**{f"{batch}{n}": [5] * (7 + n) for n in range(3)})
        night.event.admitted.add(make.member(olive, f"Here {batch}"))
        with CaptureQueriesContext(connection) as queries:
            night.screen(), night.desk()
        counts.append(len(queries))
    assert counts[1] <= counts[0]
