"""An edit form saves only what its user changed, and says so when it could not."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.events import planning
from clubs.events.terms import Terms
from clubs.models import Event
from clubs.seasons import planning as seasons
from friends.groups import membership
from tests.support import builders as make
from tests.support.open_page import OpenPage

pytestmark = pytest.mark.django_db


@pytest.fixture
def olive():
    return make.club()


def two_pages(player, path, *field):
    return OpenPage(player, path, *field), OpenPage(player, path, *field)


def terms_now(event):
    return Terms.of(Event.objects.get(pk=event.pk))


def test_a_note_does_not_undo_an_extension(olive):
    event = make.event(olive)
    one, other = two_pages(olive.player, f"/events/{event.code}/edit")
    later = (timezone.now() + timedelta(days=3)).astimezone(olive.club.zone)
    assert one.save(closes=f"{later:%F}T12:00", skins="on")
    extended = terms_now(event)
    assert extended.closes.date() == later.date()
    assert other.save(note="Bring a pen")
    assert vars(terms_now(event)) == vars(extended) | {"note": "Bring a pen"}


def test_a_change_that_waited_for_the_lock_undoes_nothing(olive):
    event = make.event(olive)
    stale, seen = Event.objects.get(pk=event.pk), Terms.of(event)
    assert Terms.of(stale) == seen
    later = seen.closes + timedelta(days=1)
    planning.change(olive, event, Terms(**vars(seen) | {"closes": later}))
    planning.change(olive, stale, Terms(**vars(seen) | {"note": "Bring a pen"}))
    assert (terms_now(event).closes, terms_now(event).note) == (later, "Bring a pen")


def test_a_description_does_not_switch_approval_off(olive):
    type(olive.club).objects.update(approval=False, description="One\nTwo")
    one, other = two_pages(olive.player, f"/clubs/{olive.club.code}/settings")
    assert one.save(approval="on", description="Three")
    assert other.save(name="Moor", description="One\r\nTwo")
    olive.club.refresh_from_db()
    assert (olive.club.approval, olive.club.name, olive.club.description) == (True, "Moor", "Three")


def test_two_changes_to_one_field_ask_before_the_second_replaces_the_first(olive):
    event = make.event(olive)
    one, other = two_pages(olive.player, f"/events/{event.code}/edit")
    assert one.save(note="<b>First</b>")
    assert not other.save(note="Second", name="Cup")
    assert "&lt;b&gt;First&lt;/b&gt;\u2069” while the page was open" in other.text
    assert (terms_now(event).note, terms_now(event).name) == ("<b>First</b>", "Medal")
    assert other.save()
    assert (terms_now(event).note, terms_now(event).name) == ("Second", "Cup")


def test_a_format_changed_after_someone_started_says_that_the_terms_locked(olive):
    ann, event = make.member(olive, "Ann"), make.event(olive)
    one, other = two_pages(olive.player, f"/events/{event.code}/edit")
    make.enter(ann, event, [5])
    assert not one.save(format="stableford", note="Points")
    assert "The terms locked when the first player started." in one.text
    assert "no longer change Format." in one.text
    assert one.save()
    assert other.save(name="Cup")
    now = terms_now(event)
    assert (now.format, now.note, now.name) == ("stroke", "Points", "Cup")


def test_teams_and_divisions_keep_the_other_organisers_moves(olive):
    a, b, c = (make.member(olive, name) for name in "ABC")
    season = seasons.create(olive, "League")
    one, other = two_pages(olive.player, f"/seasons/{season.code}/divisions")
    assert one.save(**{f"member-{a.pk}": "2"})
    assert other.save(**{f"member-{b.pk}": "2"})
    assert {place.member for place in season.division_places.filter(division=2)} == {a, b}
    one, other = two_pages(olive.player, f"/seasons/{season.code}/teams")
    assert one.save(**{f"member-{m.pk}": "Reds" for m in (a, b)})
    assert other.save(**{f"member-{m.pk}": "Blues" for m in (c, olive)})
    teams = {team.name: set(team.players.all()) for team in season.teams.all()}
    assert teams == {"Reds": {a, b}, "Blues": {c, olive}}


def test_every_other_edit_form_saved_untouched_undoes_nothing(olive):
    ann, season = make.member(olive, "Ann"), seasons.create(olive, "League")
    course, club = make.course(creator=olive.player), f"/clubs/{olive.club.code}"
    group = membership.create(olive.player, "The Lees")
    edits = {
        f"{group.get_absolute_url()}members": {"name": "The Rays"},
        f"/seasons/{season.code}/edit": {"name": "Winter", "best": "2", "points": "9 3"},
        f"/seasons/{season.code}/rename": {"name": "Spring"},
        f"{ann.get_absolute_url()}": {"name": "Annie"},
        f"{club}/handicaps/{ann.pk}": {"value": "12.5"},
        f"/c/{course.code}/manage": {"name": "New Course"},
        "/account/name": {"name": "Liv"},
    }
    for path, typed in edits.items():
        one, other = two_pages(olive.player, path)
        assert one.save(**typed), path
        assert other.save(), path
        assert typed.items() <= OpenPage(olive.player, path).values.items(), path


def test_the_admin_saves_only_what_was_changed(olive):
    type(olive.player).objects.update(is_staff=True, is_superuser=True)
    ann = make.account("Ann")
    one, other = two_pages(olive.player, f"/admin/players/player/{ann.pk}/change/", "email")
    assert one.save(is_staff="on")
    assert other.save(email="ann@example.org")
    ann.refresh_from_db()
    assert (ann.is_staff, ann.email) == (True, "ann@example.org")
