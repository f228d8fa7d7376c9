"""Reviews come from the real server's worker process."""

import html

from golfengine import Position
from golfengine.solver.pro import pro_line
from tests.support.builders import LEFTMOST
from tests.support.services import wait_until


def when_ready(player, path):
    return wait_until(lambda: (found := player.get(path))["ready"] and found, path, seconds=240)


def test_a_review_accounts_for_every_stroke_and_is_kept(own_server):
    ann = own_server.player(account=True)
    code = ann.course()
    round_id = ann.start(code)
    review_path, pro_path = f"/rounds/{round_id}/review", f"/courses/{code}/pro"
    with ann.table(round_id) as table:
        table.play("dduu")
        table.play_holes(8)
        assert ann.get(f"/courses/{code}")["rating"] > 0
        for path in (review_path, pro_path):
            assert ann.request("GET", path).json()["code"] == "not_finished"
        table.play_holes(1)

    holes = when_ready(ann, review_path)["holes"]
    assert [hole["score"] for hole in holes] == [hole["field_mean"] for hole in holes] == LEFTMOST
    assert sum(hole["best"] for hole in holes) == 31
    for hole in holes:
        assert hole["best"] + sum(drop["cost"] for drop in hole["drops"]) == hole["score"]
        for drop in hole["drops"]:
            better = Position.deal(int(hole["deal"])).after(
                hole["line"][: drop["at"]] + drop["better"]
            )
            assert better.score == hole["reachable"][drop["at"]]
    assert holes[0]["pro"] == Position.deal(1).after(pro_line(Position.deal(1))).score
    assert when_ready(ann, pro_path)["scores"] == [hole["pro"] for hole in holes]
    assert "Club pro" not in str(ann.get(f"/courses/{code}/leaderboard"))

    browser, drop = ann.browser(), holes[0]["drops"][0]
    page = html.unescape(browser.get(review_path).text)
    assert f"/practice/?deal=1&rules=strict&line={holes[0]['line'][: drop['at']]}" in page
    assert "knowing the stock" in page
    assert drop["better"] in browser.get(f"{review_path}/1/{drop['at']}").text
    wait_until(
        lambda: "<td>95</td>" in browser.get("/history/statistics").text, "strokes lost", 120
    )

    own_server.stop()
    own_server.start()
    assert ann.get(review_path) == {"ready": True, "holes": holes}
