from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses import cards, competitions
from golfengine import Round, Rules, Undo
from tests.support import builders as make
from tests.support.builders import LEFTMOST, csv_table, signed_in, streamed_json, text, totalling

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return make.account("Ann")


def finish(player, competition, scores):
    return make.score(cards.start(competition, player), scores)


def test_rounds_are_listed_newest_first_and_filtered(ann):
    strict, wrap = make.course(), make.course(rules=Rules.WRAP)
    first, again, third = (finish(ann, course, [5] * 9) for course in (strict, strict, wrap))
    make.card_of(strict, "Someone else", [5] * 9)

    def listed(query):
        return list(signed_in(ann).get(f"/history/?{query}").context["page"])

    assert listed("") == listed("rules=%00&kind=x&page=x") == [third, again, first]
    assert listed(f"course={strict.code}") == [again, first]
    assert listed("rules=wrap") == [third]
    assert listed("kind=practice") == [again]
    assert listed("kind=ranked&rules=strict") == [first]


def test_statistics_keep_rule_sets_and_undo_policies_apart(ann):
    free, fair = make.course(), make.course(undo=Undo.FAIR)
    make.play(cards.start(free, ann))
    finish(ann, free, [-2, 0, 12, *[5] * 6])
    finish(ann, free, [-3])
    finish(ann, fair, totalling(45))
    page = signed_in(ann).get("/history/statistics").context
    group = page["group"]
    assert [each.key for each in page["groups"]] == ["strict-free", "strict-fair"]
    assert (group.rounds, group.best, group.mean, group.share_at_par) == (2, 40, 83, 50)
    # The unfinished round's -3 counts nowhere.
    assert (group.tables_cleared, group.hole) == (2, -2)
    assert sum(dict(page["spread"]).values()) == 18
    runs = ann.cards.earliest("id").log.replace("f", "d").split("d")
    assert group.run == max(map(len, runs))
    assert [total for _, total in page["totals"]] == [126, 40]
    assert dict(page["spread"])[5] == 7
    other = signed_in(ann).get("/history/statistics?under=strict-fair").context["group"]
    assert (other.rounds, other.share_at_par) == (1, 100)


@pytest.mark.parametrize(
    "path", ["/history/", "/history/statistics", "/history/courses", "/history/rivals"]
)
def test_the_number_of_queries_does_not_grow_with_the_history(ann, path):
    client, counts = signed_in(ann), []
    client.get(path)
    for more in (2, 25):
        for _ in range(more):
            finish(ann, course := make.course(None), [5] * 9)
            finish(make.guest(), course, [5] * 9)
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_head_to_head_covers_shared_boards_only_and_offers_a_rematch(ann):
    shared, bob = make.course(rules=Rules.WRAP, undo=Undo.NONE), make.guest("Bob")
    finish(ann, shared, [4, 4, 9, *[5] * 6])
    finish(bob, shared, [5] * 9)
    finish(bob, shared, [0] * 9)
    finish(bob, make.course(name="Bob’s secret"), [0] * 9)
    client, url = signed_in(ann), f"/history/rivals/{bob.pk}"
    assert url in text(client.get("/history/rivals"))
    page = client.get(url)
    assert page.context["rounds"] == {"won": 0, "halved": 0, "lost": 1}
    assert page.context["holes"] == {"won": 2, "halved": 6, "lost": 1}
    assert "secret" not in text(page)
    rematch = competitions.find(client.post(url).url.removeprefix("/c/"))
    assert (rematch.course.rules, rematch.undo, rematch.creator) == ("wrap", "none", ann)


def test_the_finish_page_gives_the_total_and_the_position(ann):
    competition = make.course("901-909")
    make.card_of(competition, "Bob", totalling(30))
    page = signed_in(ann).get(
        f"/rounds/{finish(ann, competition, [12, 8, 5, 2, 0, -3, 5, 5, 5]).pk}/card"
    )
    assert "went round in 39" in text(page)
    assert "6 under par 45" in text(page)
    assert "2nd of 2" in text(page)


def test_others_replays_open_on_the_holes_that_your_ranked_round_has_finished(ann):
    competition, client = make.course(), signed_in(ann)
    bobs = make.play(cards.start(competition, make.guest("Bob")))
    practice = make.play(cards.start(competition, bobs.player))
    mine = make.play(cards.start(competition, ann), holes=8)

    def status(card, hole=1):
        return client.get(f"/rounds/{card.pk}/holes/{hole}").status_code

    assert [status(bobs, 8), status(bobs, 9)] == [200, 404]
    assert [status(mine, 8), status(mine, 9), status(mine, 0)] == [200, 404, 404]
    make.play(mine, holes=1)
    assert [status(bobs, 9), status(practice)] == [200, 404]
    assert (
        client.get(f"/rounds/{bobs.pk}/holes/2").context["config"]["actions"]
        == bobs.log.split("f")[1]
    )


def test_a_strangers_daily_replay_waits_for_the_close(ann, clock):
    daily, client = competitions.today(), signed_in(ann)
    mine, bobs = (make.play(cards.start(daily, player)) for player in (ann, make.guest("Bob")))
    urls = [f"/rounds/{card.pk}/holes/1" for card in (mine, bobs)]
    assert [client.get(url).status_code for url in urls] == [200, 404]
    clock.shift(timedelta(days=1))
    assert [client.get(url).status_code for url in urls] == [200, 200]


def test_the_csv_opens_correctly_in_a_spreadsheet(ann):
    deals = " ".join(str(10**20 - n) for n in range(1, 10))
    finish(ann, make.course(deals, name="=HYPERLINK(1); Café"), [-3, *[1] * 8])
    finish(ann, make.course(), [7])
    response = make.api(ann).get("/me/rounds.csv")
    assert response.streaming
    raw = response.getvalue()
    assert raw.startswith(b"\xef\xbb\xbf")
    assert b",-3,1,1," in raw
    unfinished, finished = csv_table(make.api(ann).get("/me/rounds.csv"))
    assert (finished["Course"], finished["Deals"], finished["To par"]) == (
        "'=HYPERLINK(1); Café",
        deals,
        "-40",
    )
    assert (unfinished["Hole 1"], unfinished["Hole 2"], unfinished["Total"]) == ("7", "", "")


def test_the_export_holds_every_line_and_replays_to_its_scores(ann, monkeypatch):
    monkeypatch.setattr("common.bulk._CHUNK", 2)
    competition = make.course()
    played = [make.play(cards.start(competition, ann)) for _ in range(4)]
    played.append(make.play(cards.start(competition, ann), holes=2, confirm_last=False))
    listed = streamed_json(make.api(ann).get("/me/rounds"))["rounds"]
    assert [entry["id"] for entry in listed] == [card.pk for card in reversed(played)]
    expected = {
        "course": competition.code,
        "ranked": True,
        "finished": True,
        "scores": LEFTMOST,
        "total": 126,
    }
    assert expected.items() <= listed[-1].items()
    export = streamed_json(make.api(ann).get("/me/export.json"))
    assert export["player"]["username"] == ann.username
    assert "password" not in str(export)
    assert [hole["score"] for hole in export["rounds"][0]["holes"]] == [18, None]
    holes = export["rounds"][-1]["holes"]
    replayed = Round.start([int(hole["deal"]) for hole in holes]).after(
        "".join(h["line"] + "f" for h in holes)
    )
    assert list(replayed.scores) == LEFTMOST
