"""Ctrl-C reaches every process on the terminal, including one that is only just starting."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

PREAMBLE = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt():
    os.kill(os.getpid(), signal.SIGINT)
os.register_at_fork(after_in_child=interrupt)
if __name__ != "__main__":
    interrupt()
else:
"""
SOLVE = """
    import runpy
    sys.argv = ["manage.py", "solve", "1-2", "--jobs", "2"]
    runpy.run_path("manage.py", run_name="__main__")
"""
WORKER = """
    from analysis.worker import Worker
    from golfengine import Position, best_score
    print("best", Worker(0).run(best_score, Position.deal(1)))
"""


@pytest.mark.parametrize("body", [SOLVE, WORKER], ids=["solve", "worker"])
def test_a_starting_worker_ignores_ctrl_c(tmp_path, body):
    script = tmp_path / "script.py"
    script.write_text(PREAMBLE + body)
    result = subprocess.run(
        [sys.executable, script],
        cwd=ROOT,
        env=os.environ | {"GOLF_DATA_DIR": str(tmp_path), "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "best 6" in result.stdout
