"""Whatever happens to people, a result never moves. `--stories N` tells more of them."""

from collections import Counter

import pytest
from django.apps import apps
from django.db.models import Count

from clubs.models import Entry, Knockout, Match, Seed, Team
from courses.models import Scorecard
from tests.support.story import phones, steps, tables, tablets  # noqa: F401 (they add their steps)
from tests.support.story.cast import Cast, Impossible

pytestmark = pytest.mark.django_db

STEPS = 20


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(metafunc.config.getoption("--stories")))


def test_a_story(seed, clock, settings):
    settings.RATE_LIMITS = False
    cast = begin(seed, clock)
    for _ in range(STEPS):
        ruled = take_a_step(cast)
        no_closed_table_moves(cast, ruled)
        nobody_has_two_places()
        no_name_outlives_its_reason(cast)
    assert {"gross", "net", "teams", "skins", "division-1", "points"} <= {
        table for _name, table in cast.tables
    }


def begin(seed, clock):
    """A week has closed, and the next is under way."""
    cast = Cast(seed, clock)
    steps.arrive(cast, cast.players().get())
    for _ in range(7):
        steps.arrive(cast)
    steps.open_a_series(cast)
    steps.play(cast)
    steps.let_days_pass(cast, 7)
    steps.draw_a_knockout(cast)
    steps.play(cast)
    cast.tables = tables.closed(cast)
    return cast


def take_a_step(cast):
    while True:
        (step,) = cast.random.choices(list(steps.WEIGHTS), steps.WEIGHTS.values())
        print(step.__name__)  # shown with a failure
        try:
            return step(cast) or set()
        except Impossible:
            continue


def no_closed_table_moves(cast, ruled):
    before, cast.tables = cast.tables, tables.closed(cast)
    for key, table in before.items():
        if key not in ruled and key[0] not in ruled:
            assert cast.tables.get(key) == table, f"{key} moved"


def nobody_has_two_places():
    cards = Scorecard.objects.on_open_boards().filter(ranked=True).exclude(player=None)
    entries = Entry.objects.filter(event__result_stored=False, card__ranked=True)
    teams = Team.players.through.objects.exclude(team__event__result_stored=True)
    for places in (
        cards.values("competition", "player"),
        entries.values("event", "member"),
        teams.values("team__event", "team__season", "member"),
    ):
        assert not places.annotate(places=Count("pk")).filter(places__gt=1), "two places"
    for knockout in Knockout.objects.filter(ended=None):
        decided = Match.objects.filter(event__knockout=knockout).exclude(result="")
        lost = {seed for m in decided for seed in (m.first_id, m.second_id) if seed != m.winner_id}
        seeds = Seed.objects.filter(knockout=knockout, out_from=None)
        alive = Counter(seed.member_id for seed in seeds if seed.pk not in lost)
        assert set(alive.values()) <= {1}, "two places in a draw"


def no_name_outlives_its_reason(cast):
    """A deleted name is nowhere, and nor is the stand-in of a name that is shown again."""
    stand_ins = [f"'••• {player.pk}'" for player in cast.players(name_hidden=False)]
    for model in apps.get_models():
        stored = str(list(model._base_manager.values_list())).lower()
        found = [name for name in (*cast.deleted_names, *stand_ins) if name.lower() in stored]
        assert not found, f"{model.__name__} keeps {found}"
