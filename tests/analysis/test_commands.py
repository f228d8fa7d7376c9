import io
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from golfengine import Position, format_board
from golfengine.game.deals import MAX_DEAL

MANAGE = Path(__file__).parents[2] / "manage.py"
BOARD = format_board(Position.deal(5))


def run(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def solved(*arguments):
    return [json.loads(line) for line in run("solve", "--json", *arguments).splitlines()]


@contextmanager
def solving_every_deal(tmp_path):
    with subprocess.Popen(
        [sys.executable, MANAGE, "solve", f"1-{MAX_DEAL}", "--jobs", "2"],
        env=os.environ | {"GOLF_DATA_DIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A test run started in the background would hand down "ignore Ctrl-C".
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stdout.readline().startswith(b"Deal 1 (strict): best 6, line ")
            yield process
        finally:
            process.kill()


def test_deal_prints_the_board():
    assert run("deal", "#5") == BOARD


def test_deal_names_a_bad_number():
    with pytest.raises(CommandError, match="“0” is too low"):
        run("deal", "0")


def test_solve_prints_a_json_object_with_a_line_that_reaches_the_score():
    (result,) = solved("5")
    assert Position.deal(5).after(result.pop("line")).score == -2
    assert result == {"deal": "5", "rules": "strict", "best": -2}


def test_several_processes_give_the_same_results_in_the_order_asked():
    arguments = ("--rules", "WRAP", str(MAX_DEAL), "1-20,2")
    results = solved("--jobs", "2", *arguments)
    assert [result["deal"] for result in results] == [str(n) for n in (MAX_DEAL, *range(1, 21), 2)]
    assert sum(result["best"] for result in results[1:10]) == -42
    assert results == solved("--jobs", "1", *arguments)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_solve_reads_a_board_file(tmp_path, encoding):
    path = tmp_path / "five"
    path.write_text(BOARD.replace(" ", "\xa0"), encoding=encoding, newline="\r\n")
    (result,) = solved(str(path))
    assert (result["board"], result["best"]) == (str(path), -2)


def test_solve_reads_a_board_on_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(BOARD.encode())))
    assert run("solve", "-").startswith("Board - (strict): best -2, line ")


def test_a_number_is_a_deal_even_if_a_file_has_that_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("1").write_text(BOARD)
    assert [result["best"] for result in solved("--jobs", "1", "1", "./1")] == [6, -2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["0"], "“0” is too low"),
        (["-3"], "“-3” is negative"),
        (["1.5"], "“1.5” is not a whole number"),
        (["9-1"], "runs backwards"),
        (["9" * 400], "at most 20 digits"),
        ([","], "holds no deal number"),
        (["missing.txt"], "Cannot read missing.txt: No such file"),
        (["./"], "Cannot read ./: Is a directory"),
        (["bad.txt"], "bad.txt: Line 1: “HELLO” is not a card"),
        (["-", "-"], "only once"),
        (["--rules", "easy"], "invalid choice"),
        (["--jobs", "0"], "at least 1"),
    ],
)
def test_bad_input_is_named_before_anything_is_solved(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    Path("bad.txt").write_text("hello")
    out = io.StringIO()
    with pytest.raises(CommandError, match=message):
        call_command("solve", "1", *arguments, stdout=out)
    assert out.getvalue() == ""


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, terminal):
    class Screen(io.StringIO):
        def isatty(self):
            return terminal

    monkeypatch.setattr(sys, "stderr", Screen())
    assert len(solved("--jobs", "1", "1-3")) == 3
    assert ("0/3" in sys.stderr.getvalue()) if terminal else (sys.stderr.getvalue() == "")


def test_a_vast_range_streams_and_stops_quietly_when_the_pipe_closes(tmp_path):
    with solving_every_deal(tmp_path) as process:
        process.stdout.close()
        assert process.wait(timeout=60) == 0
        assert process.stderr.read() == b""


def test_ctrl_c_stops_every_process_quietly(tmp_path):
    with solving_every_deal(tmp_path) as process:
        os.killpg(process.pid, signal.SIGINT)
        # This returns only once the workers, which share the pipes, have gone too.
        _, errors = process.communicate(timeout=60)
        assert (process.returncode, errors) == (130, b"")
