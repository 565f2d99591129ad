import multiprocessing
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from evaluation.video import Undecodable
from evaluation.video.isolation import isolated, isolated_map
from evaluation.video.probe import probe
from tests.support.installation import wait_until
from tests.support.videos import BROKEN, TRAPS


def test_a_hang_fails_only_its_own_call():
    with pytest.raises(Undecodable, match="took over the limit"):
        isolated(time.sleep, 600, seconds=0.2)
    assert isolated(abs, -1) == 1


def test_a_crash_fails_only_its_own_item():
    first, crashed, last = isolated_map(eval, ["1", "__import__('os')._exit(139)", "3"])
    assert (first, str(crashed), last) == (1, "it crashed the decoder", 3)


def test_results_keep_their_order_among_failures(tmp_path):
    good, bad = TRAPS["plain"].write(tmp_path), BROKEN["empty"](tmp_path)
    results = list(isolated_map(probe, [good, bad] * 30))
    assert [isinstance(result, Undecodable) for result in results] == [False, True] * 30


def test_other_errors_are_not_blamed_on_the_video():
    with pytest.raises(ValueError, match="invalid literal"):
        isolated(int, "x")


def test_what_a_worker_prints_spoils_no_reply():
    assert isolated(os.write, 1, b"noise") == 5


def test_a_worker_follows_the_callers_folder(tmp_path, monkeypatch):
    isolated(abs, 1)
    monkeypatch.chdir(tmp_path)
    assert isolated(os.getcwd) == os.getcwd()  # noqa: PTH109


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from evaluation.video.isolation import isolated\nprint('once', isolated(abs, -2))")
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, script], env=environment, text=True) == "once 2\n"


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_daemon_gets_workers_of_its_own():
    isolated(abs, 1)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(isolated(os.getppid) != os.getpid()), daemon=True
    )
    child.start()
    child.join()
    assert child.exitcode == 0
    assert isolated(os.getppid) == os.getpid()


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout.strip()
    return state and not state.startswith("Z")


def test_a_busy_worker_and_its_child_end_with_a_killed_parent(tmp_path):
    pids = tmp_path / "pids"
    shell = f"echo $PPID $$ > {pids}; exec sleep 600"
    code = f"from evaluation.video.isolation import *; isolated(subprocess.call, ['sh', '-c', {shell!r}])"
    with subprocess.Popen([sys.executable, "-c", code], cwd=Path(__file__).parents[2]) as parent:
        started = wait_until(lambda: pids.exists() and pids.read_text().split())
        assert all(map(is_running, started))
        parent.kill()
    wait_until(lambda: not any(map(is_running, started)))
