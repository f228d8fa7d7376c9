"""Reviews come from the real server's worker process."""

from collections import Counter

from django.utils import timezone

from analysis import findings
from analysis.queue import Need
from coaching import ahead, summaries
from coaching.holes import holes_of
from coaching.models import Summary
from courses import cards
from golfengine import Position
from golfengine.solver.pro import pro_line
from tests.support import builders as make
from tests.support.clubs import in_shell
from tests.support.database import query
from tests.support.reviews import QUICK_LINE, play_lines, work_out
from tests.support.server import Server
from tests.support.services import wait_until

SUMMED_UP = """
SELECT 1 FROM coaching_summary AS summary JOIN courses_scorecard AS card ON card.id = card_id
WHERE summary.hole_scores = card.hole_scores
"""
PUZZLES = "SELECT 1 FROM analysis_finding WHERE question LIKE 'puzzle%'"


def when_ready(player, path):
    return wait_until(lambda: (found := player.get(path))["ready"] and found, path, seconds=120)


def test_holes_are_analysed_unasked_and_every_stroke_is_accounted_for(stack, tmp_path):
    with Server(tmp_path, GOLF_ANALYSE_AHEAD="on", **stack()) as server:
        wait_until(lambda: query(server, PUZZLES), "the first puzzle, unasked", 120)
        ann = server.player(account=True)
        code = ann.course()
        in_shell(server, "Course.objects.update(deal_numbers=' '.join('1' * 9))")
        round_id = ann.start(code)
        review, analysis = f"/rounds/{round_id}/review", f"/rounds/{round_id}/analysis"
        pro = f"/courses/{code}/pro"
        with ann.table(round_id) as table:
            table.play("dduu" + f"{QUICK_LINE}f" * 8)
            for path in (review, analysis, pro):
                assert ann.request("GET", path).json()["code"] == "not_finished"
            wait_until(lambda: query(server, SUMMED_UP), "the analysis", 120)
            table.play(f"{QUICK_LINE}f")

        judged = ann.get(analysis)
        assert judged["ready"]
        assert [hole["took_back_a_turn"] for hole in judged["holes"]] == [True] + [False] * 8

        holes = when_ready(ann, review)["holes"]
        for hole in holes:
            assert hole["score"] == hole["field_mean"] == 18
            assert hole["best"] + sum(drop["cost"] for drop in hole["drops"]) == hole["score"]
            for drop in hole["drops"]:
                better = Position.deal(1).after(hole["line"][: drop["at"]] + drop["better"])
                assert better.score == hole["reachable"][drop["at"]]
        assert holes[0]["pro"] == Position.deal(1).after(pro_line(Position.deal(1))).score
        assert when_ready(ann, pro)["scores"] == [hole["pro"] for hole in holes]
        assert "Club pro" not in str(ann.get(f"/courses/{code}/leaderboard"))
        drop = holes[0]["drops"][0]
        assert drop["better"] in ann.browser().get(f"{review}/1/{drop['at']}").text

        server.stop()
        server.start()
        assert ann.get(review) == {"ready": True, "holes": holes}
        assert ann.get(analysis) == judged
    assert "Traceback" not in server.log, server.log


def test_a_card_whose_analysis_keeps_failing_does_not_hold_up_the_rest(db, monkeypatch):
    asked = []
    monkeypatch.setattr(ahead, "_passes", Counter())
    monkeypatch.setattr(findings, "_enqueue", lambda questions, asker: asked.append(asker))
    good = play_lines(cards.start(make.course(), make.guest()), holes=1)
    work_out(holes_of(good)[0].question("analysis"))
    for _ in range(summaries.CARDS_AT_A_TIME):
        make.play(cards.start(make.course("11-19"), make.guest()), holes=1)
    for _ in range(6):
        ahead.work_ahead(timezone.now())
    assert [summary.card for summary in Summary.objects.current()] == [good]
    assert [asker.need for asker in asked] == [Need.AHEAD] * 3
