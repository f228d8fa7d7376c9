import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from clubs.championships import planning as championships
from clubs.club import notices
from clubs.club.home import version
from clubs.events import field
from clubs.events.open_now import awaiting
from clubs.knockouts import planning as knockouts
from clubs.knockouts import rulings
from clubs.members import joining
from clubs.seasons import divisions
from clubs.seasons import planning as seasons
from common import due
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
    assert [bool(home(m).context["step"]) for m in (olive, ann, outside)] == [False, True, False]
    calendar = signed_in(ann.player).get(f"/calendar/{ann.calendar}.ics")
    assert "your match against" in text(calendar)


def offers_to_enter(member):
    """On the club's page, and on the site's."""
    today = text(signed_in(member.player).get("/"))
    return [text(home(member)).count(">Enter</a>"), today.count('"whole-row" href="/events/')]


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


def hero(member):
    page = text(home(member))
    return " ".join(strip_tags(page[page.index('id="next"') : page.index('id="news"')]).split())


def test_it_gives_a_member_one_thing_to_do_and_their_own_place(clock):
    olive = make.club()
    ann = make.member(olive, "Ann")
    assert "No event is open. Play today’s course" in hero(ann)
    later, sooner = make.event(olive, name="Later", hours=9), make.event(olive, name="Sooner")
    assert re.search("Sooner.*Enter", hero(ann))
    card = make.enter(ann, later, [5])
    assert re.search("Later.*Continue", hero(ann))
    make.score(card, totalling(50))
    assert re.search("Sooner.*Enter", hero(ann))
    for member, total in ((ann, 50), (olive, 40)):
        make.enter(member, sooner, totalling(total))
    assert re.search("Sooner 2nd of 2.*Leaderboard", hero(ann))
    assert text(home(ann)).count("button primary") == 1


def test_someone_in_division_2_sees_their_own_division_by_name(clock):
    olive = make.club()
    ann, bob, cy = (make.member(olive, name) for name in ("Ann", "Bob", "Cy"))
    season = seasons.create(olive, "Winter")
    divisions.assign(olive, season, {olive: 1, ann: 2, bob: 2, cy: 2})
    event = make.event(olive, season=season)
    for member, total in ((olive, 40), (ann, 60), (bob, 50)):
        make.enter(member, event, totalling(total))
    clock.shift(timedelta(days=1))
    assert "Winter · Division 2" in hero(ann)
    assert hero(ann).count("2nd of 2") == 1
    for member, leaders in ((ann, ["Bob", "Ann"]), (cy, ["Bob", "Ann"]), (olive, ["Olive"])):
        (glance,) = home(member).context["standings"]
        assert [row.name for row, _figures in glance.leaders] == leaders
    assert "?board=division-2" in text(home(cy))


def test_an_organiser_answers_what_is_waiting_without_leaving_it(clock):
    olive = make.club()
    knockouts.create(olive, make.terms(name="Cup", hours=1), [olive, make.member(olive, "Al")], 1)
    event, client = make.event(olive, hours=9), signed_in(olive.player)
    assert "Waiting for you" not in text(home(olive))
    clock.shift(timedelta(hours=2))
    late = make.member(olive, "Late")
    joining.add_roster(olive, ["Doris"])
    make.member(olive, "Doris")
    assert "Waiting for you" not in text(home(late))
    waiting = re.search('id="waiting".*?</section>', text(home(olive)), re.DOTALL)[0]
    assert "no champion until" in waiting
    for action in re.findall(r'action="([^"]*(?:approve|admit)[^"]*)"', waiting):
        assert client.post(action).url == olive.club.get_absolute_url()
    assert (olive.club.members.waiting().count(), field.latecomers(event)) == (0, [])


def test_its_version_changes_with_whatever_it_shows_and_with_nothing_else(clock):
    olive, seen = make.club(), []

    def changed():
        due.settle()
        seen.append(version(olive.club_id).message)
        return seen[-1] not in seen[:-1]

    assert changed()
    event = make.event(olive, opens=timezone.now() + timedelta(hours=1))
    assert [changed(), changed()] == [True, False]
    clock.shift(timedelta(minutes=61))
    assert changed()
    card = make.enter(olive, event, [5])
    assert not changed()
    make.score(card, [5] * 9)
    assert changed()
    clock.shift(timedelta(hours=1))
    assert changed()
    notices.post(olive, "Tea")
    assert changed()


def test_more_open_rounds_take_no_more_queries_here_or_on_today(clock):
    olive = make.club()
    ann, out = make.member(olive, "Ann"), make.member(olive, "Out")

    def queries_with(names):
        for name in names:
            knockouts.create(olive, make.terms(name=f"Cup {name}", hours=100), [olive, ann], 5)
            run = championships.create(olive, make.terms(name=f"Open {name}", hours=20), 2, 1)
            make.enter(ann, run.events.earliest("id"), totalling(45))
        clock.shift(timedelta(hours=25))
        client, counts = signed_in(ann.player), []
        for path in ("/", ann.club.get_absolute_url()):
            client.get(path)
            with CaptureQueriesContext(connection) as queries:
                client.get(path)
            counts.append(len(queries))
        rounds = list(ann.club.events.live().in_order())
        assert {bool(each.knockout) for each in rounds} == {True, False}
        assert (awaiting(rounds, [ann.pk]), awaiting(rounds, [out.pk])) == (rounds, [])
        return counts

    # The home page shows the latest three of each kind.
    few, many = queries_with("ABC"), queries_with("DEFGHI")
    assert few == many
