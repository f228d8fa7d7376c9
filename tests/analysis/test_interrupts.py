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


ENDS_AS_ITS_WORKER_STARTS = """
import threading, time
from multiprocessing.context import SpawnProcess
from analysis.worker import Worker

spawned, start = threading.Event(), SpawnProcess.start

def start_as_python_ends(process):
    start(process)
    spawned.set()
    threading.main_thread().join()

def last_request():
    threading.main_thread().join()
    time.sleep(1.5)

SpawnProcess.start = start_as_python_ends
threading.Thread(target=Worker(0).run, args=(time.sleep, 2), daemon=True).start()
threading.Thread(target=last_request).start()
spawned.wait()
"""


def test_a_process_that_ends_just_as_its_worker_starts_does_not_wait_for_ever():
    command = [sys.executable, "-c", ENDS_AS_ITS_WORKER_STARTS]
    assert subprocess.run(command, cwd=ROOT, timeout=30).returncode == 0


ENDS_WITH_JOBS_LEFT = """
import threading
from analysis.worker import Worker

def jobs_left():
    threading.main_thread().join()
    try:
        worker.run(abs, -1)
    except Exception as error:
        print(error)

worker = Worker(0)
print(worker.run(abs, -1))
threading.Thread(target=jobs_left).start()
"""


def test_jobs_that_are_left_as_a_process_ends_are_not_failures():
    command = [sys.executable, "-c", ENDS_WITH_JOBS_LEFT]
    done = subprocess.run(command, cwd=ROOT, timeout=30, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "1\n", "")
