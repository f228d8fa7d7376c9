"""Matches against the computer, the ladder, and the yardstick on the daily course."""

import pytest
from django.utils import timezone

from analysis.jobs import Question
from analysis.models import Finding
from coaching.ladder import climbing
from coaching.ladder.models import MatchResult
from courses import boards, cards, competitions, rivals
from courses.models import Competition, Scorecard
from golfengine import Position
from history import statistics
from identity import changes
from tests.support import builders as make
from tests.support.groups import family
from tests.support.reviews import work_out

pytestmark = pytest.mark.django_db

WIN, LOSS = [-9] * 3, [35] * 3


def rival_plays(competition, level):
    rules = competition.course.rules
    work_out(*(Question("rival", deal, rules, level=level) for deal in competition.deals))
    return [hole.score for hole in rivals.holes(competition, level, None)]


def match(player, scores, level=1):
    course = make.course(creator=player, holes=len(scores), rival=level)
    rival_plays(course, level)
    return make.score(cards.start(course, player), scores)


def wins(player):
    return [rung.wins for rung in climbing.ladder_of(player).rungs]


def theirs(card):
    return make.api(card.player).get(f"/rounds/{card.pk}/rival")


def test_a_rivals_hole_shows_only_once_the_player_is_done_with_it():
    api = make.api(ann := make.guest())
    made = api.post("/courses", name="Match", deals="1-9", holes=3, rival=2).json()
    assert (made["rival"], made["holes"], made["par"]) == (2, 3, 15)
    assert api.post(f"/courses/{made['code']}/rounds").json()["ranked"] is False
    card = make.play(ann.cards.get(), holes=1)
    assert theirs(card).json() == {
        "level": 2,
        "ready": False,
        "scores": [],
        "lines": [],
        "score": None,
    }
    scores = rival_plays(card.competition, 2)
    shown = theirs(card).json()
    assert (shown["ready"], shown["scores"], shown["score"]) == (True, scores[:1], None)
    (line,) = shown["lines"]
    assert Position.deal(1).after(line).score == scores[0]
    make.play(card, holes=1, confirm_last=False)
    assert theirs(card).json() == shown | {"score": scores[1]}

    client = make.signed_in(ann)
    replay = client.get(f"/rounds/{card.pk}/holes/1/rival")
    assert replay.context["config"]["actions"] == line
    assert "Runner (computer), hole 1" in make.text(replay)
    assert client.get(f"/rounds/{card.pk}/holes/2/rival").status_code == 404


def test_its_holes_are_asked_for_when_the_course_is_made(monkeypatch):
    asked = []
    monkeypatch.setattr("analysis.findings._enqueue", lambda more, asker: asked.extend(more))
    make.course(holes=3, rival=5)
    assert asked == [Question("rival", deal, "strict", level=5) for deal in (1, 2, 3)]


@pytest.mark.parametrize(
    "terms", [{"rival": 0}, {"rival": 6}, {"rival": True}, {"rival": 1, "together": True}]
)
def test_a_match_that_cannot_be_is_refused(terms):
    assert make.api(make.guest()).post("/courses", name="Match", **terms).status_code == 400
    assert not Competition.objects.exists()


def test_a_round_among_friends_has_no_rival():
    assert theirs(cards.start(make.course(), make.guest())).status_code == 404


def test_a_newcomer_gives_a_name_and_a_second_tap_finds_the_same_match(client):
    assert "Hasty (computer)" in make.text(client.get("/learn/"))
    assert client.post("/learn/ladder", {"name": " ", "level": 1}).context["form"].errors["name"]
    first = client.post("/learn/ladder", {"name": "Ann", "level": 1})
    card = Scorecard.objects.get()
    assert first.url == client.post("/learn/ladder", {"level": 1}).url == card.get_absolute_url()
    assert (card.competition.holes, card.competition.title) == (3, "You v Hasty (computer)")
    assert "Continue at hole 1" in make.text(client.get("/learn/"))


def test_three_wins_open_the_next_level():
    client = make.signed_in(ann := make.guest())
    for scores in (WIN, LOSS, WIN):
        match(ann, scores)
    refused = client.post("/learn/ladder", {"level": 2})
    assert refused.context["form"].non_field_errors()
    assert not ann.cards.playing().exists()
    page = make.text(client.get(match(ann, WIN).get_absolute_url()))
    assert "You beat Hasty (computer) by" in page
    assert "Play Runner (computer)" in page
    assert wins(ann) == [3, 0, 0, 0, 0]
    for level in (2, 1):
        client.post("/learn/ladder", {"level": level})
        assert climbing.unfinished(ann, level)


def test_level_totals_go_to_countback_and_a_tie_is_no_win():
    first, second, third = scores = rival_plays(make.course(holes=3, rival=1), 1)
    client = make.signed_in(ann := make.guest())
    for mine, verdict in [
        (scores, "You tied with"),
        ([first - 1, second, third + 1], "won with the better finish"),
        ([first, second + 1, third - 1], "You beat Hasty (computer) with the better finish"),
    ]:
        assert verdict in make.text(client.get(match(ann, mine).get_absolute_url()))
    assert wins(ann)[0] == 1


def test_a_second_round_on_a_course_wins_nothing():
    card = match(make.guest(), LOSS)
    make.score(cards.start(card.competition, card.player), WIN)
    assert wins(card.player)[0] == 0


def test_a_win_outlasts_the_solvers_kept_answers():
    ann = match(make.guest(), WIN).player
    assert wins(ann)[0] == 1
    Finding.objects.all().delete()
    assert wins(ann)[0] == 1


def test_a_match_is_on_no_board_and_in_no_nine_hole_figure():
    card = match(make.guest(), [1] * 9)
    assert not boards.leaderboard(card.competition).rows
    (group,) = statistics.groups(card.player.cards.all())
    assert (group.rounds, group.best, group.hole) == (0, None, None)
    client = make.signed_in(card.player)
    for path in (card.get_absolute_url(), card.competition.get_absolute_url()):
        assert 'id="board"' not in make.text(client.get(path))
    assert client.get(f"/rounds/{card.pk}/review").status_code == 200


def test_the_ladder_is_merged_exported_and_deleted():
    ann, guest = make.account(), make.guest()
    cards_won = [match(player, WIN) for player in (ann, guest, guest)]
    assert (wins(ann)[0], wins(guest)[0]) == (1, 2)
    changes.merge(guest, ann)
    assert climbing.ladder_of(ann).next.level == 2
    total = sum(rival_plays(cards_won[0].competition, 1))
    assert make.streamed_json(make.api(ann).get("/me/export.json"))["computer_matches"] == [
        {"round": card.pk, "level": 1, "won": True, "rival_total": total} for card in cards_won
    ]
    changes.delete(ann)
    assert not any(model.objects.exists() for model in (MatchResult, Scorecard, Competition))


def test_the_daily_has_a_yardstick_for_whoever_has_no_group_mate_to_follow():
    _, first, second = family("Mum", "Gran")
    loner, today = make.guest("Lee"), competitions.today()
    for _ in range(3):
        match(loner, WIN)
    mums, grans, lees = (cards.start(today, player) for player in (first, second, loner))
    assert theirs(mums).json()["level"] == 1
    assert theirs(grans).status_code == 404
    scores = rival_plays(today, 2)
    assert theirs(make.play(lees, holes=2)).json()["scores"] == scores[:2]

    replay = make.signed_in(loner).get(f"/rounds/{lees.pk}/holes/2/rival")
    assert replay.context["config"]["deal"] is None
    make.play(lees, holes=7)
    assert wins(loner) == [3, 0, 0, 0, 0]
    assert [row.name for row in boards.leaderboard(today).rows if row.position] == ["Lee"]


def test_a_daily_round_keeps_the_rival_that_it_started_beside():
    card = cards.start(competitions.today(), ann := make.guest())
    for _ in range(3):
        match(ann, WIN)
    ann.cards.finished().update(ended=timezone.now())
    assert (climbing.ladder_of(ann).next.level, theirs(card).json()["level"]) == (2, 1)
