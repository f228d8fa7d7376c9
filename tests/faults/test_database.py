"""The database is there but will not take a move."""

import pytest

from tests.support.crowd import Crowd
from tests.support.database import connect, query
from tests.support.server import Server, message
from tests.support.services import wait_until


@pytest.fixture(scope="module")
def server(stack, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("failing"), **stack()) as running:
        yield running
    assert "Traceback" not in running.log, running.log


def on_postgres(server):
    return "DATABASE_URL" in server.environment


def test_a_locked_database_refuses_a_move_as_retryable(server):
    ann = server.player()
    with Crowd(server) as crowd, ann.table(ann.start(crowd.code)) as table:
        crowd.plays_on()
        with connect(server) as hog:
            lock = "BEGIN; LOCK courses_scorecard IN EXCLUSIVE MODE"
            hog.execute(lock if on_postgres(server) else "BEGIN IMMEDIATE")
            refused = table.send(message(1, "d"))
            assert (refused["code"], table.state["seq"], table.state["stock"]) == ("retry", 0, 16)
            assert ann.get(f"/courses/{crowd.code}/leaderboard")["others"]
        assert table.send(message(1, "d"))["stock"] == 15
        crowd.plays_on()
    assert "Could not store" in server.log


def test_a_hole_whose_score_cannot_be_written_is_not_finished_either(server):
    trigger = "CREATE TRIGGER broken BEFORE UPDATE OF hole_scores ON courses_scorecard"
    if on_postgres(server):
        query(
            server,
            "CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE disk_full; END' "
            "LANGUAGE plpgsql",
        )
        breaking = f"{trigger} FOR EACH ROW EXECUTE FUNCTION fail()"
        mending = "DROP TRIGGER broken ON courses_scorecard"
    else:
        breaking = f"{trigger} BEGIN SELECT RAISE(FAIL, 'disk full'); END"
        mending = "DROP TRIGGER broken"
    ann = server.player()
    with Crowd(server) as crowd, ann.table(card := ann.start(crowd.code)) as table:
        table.play("d4")
        query(server, breaking)
        assert table.send(message(3, "f"))["code"] == "retry"
        stored = f"SELECT log, hole_scores FROM courses_scorecard WHERE id = {card}"
        assert query(server, stored) == [("d4", "")]
        wait_until(lambda: crowd.seen["retry"], "the crowd to be refused too")
        query(server, mending)
        assert table.send(message(3, "f"))["scores"] == [34]
        crowd.plays_on()


@pytest.mark.parametrize(
    ("tampering", "complaint"),
    [
        ("total = 33", "total is stored as 33"),
        ("log = 'd1f'", "rules refuse (not_adjacent)"),
        ("status = 'F'", "marked finished"),
    ],
)
def test_verify_finds_a_card_that_does_not_match_its_log(server, tampering, complaint):
    ann = server.player()
    with ann.table(card := ann.start(ann.course())) as table:
        table.play("d4f")
    query(server, f"UPDATE courses_scorecard SET {tampering} WHERE id = {card}")
    done = server.manage("verify", check=False)
    query(server, f"DELETE FROM courses_scorecard WHERE id = {card}")
    assert done.returncode == 1
    assert f"Round {card}: " in done.stderr
    assert complaint in done.stderr
