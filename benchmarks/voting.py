"""Votes a second, restarts and eighth votes, beside Label Studio and Potato.

Each tool runs alone, on its default database. Eight annotators, each with a connection of their own, vote as
fast as the server answers, and fetch no videos. One vote is:

    pawannot      POST tasks/next/ for one task, PUT tasks/ID/vote/
    Label Studio  GET projects/ID/next/, POST tasks/ID/annotations/
    Potato        GET /annotate, POST /updateinstance, POST /annotate

pawannot and Label Studio sync each vote to disk before they answer. Potato does not.
"""

import math
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.comparison import Comparison
from benchmarks.synthetic import PAPER_VIDEOS
from benchmarks.tools.client import Failed
from benchmarks.tools.label_studio import LabelStudio
from benchmarks.tools.pawannot import Pawannot
from benchmarks.tools.potato import Potato
from benchmarks.tools.server import PANEL, Server, Voter

Tool = Callable[[Path, Path], Server]

ANNOTATORS, SECONDS = 8, 10
RACERS, RACE_VIDEOS, LONGEST_RACE_SECONDS = 12, 30, 300


def vote_together(voters: Sequence[Voter], seconds: float) -> int:
    """Until the time or the work runs out. Returns the votes acknowledged."""
    deadline = time.perf_counter() + seconds

    def keep_voting(vote: Voter) -> int:
        votes = 0
        while time.perf_counter() < deadline:
            try:
                if not vote():
                    break
                votes += 1
            except Failed as failure:
                # Such as SQLite's "database is locked". A person would try again.
                print(failure, file=sys.stderr)
        return votes

    with ThreadPoolExecutor(len(voters)) as threads:
        return sum(threads.map(keep_voting, voters))


def speed_and_restart(tool: Tool, workspace: Path, videos: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory(dir=workspace) as folder, tool(workspace, Path(folder)) as server:
        print(f"{server.name}: voting on {videos:,} videos", file=sys.stderr)
        voters = server.open_study(videos, ANNOTATORS)
        # A first vote pays for what is loaded or assigned once.
        warm_up = sum(vote() for vote in voters)
        began = time.perf_counter()
        votes = vote_together(voters, SECONDS)
        rate = votes / (time.perf_counter() - began)
        server.stop()
        if not 0 < warm_up + votes <= (stored := server.votes_by_video().total()):
            raise RuntimeError(f"{server.name} acknowledged {warm_up + votes} votes and stored {stored}.")
        return rate, statistics.median(server.restart() for _ in range(3))


def overfull_videos(tool: Tool, workspace: Path) -> int:
    with tempfile.TemporaryDirectory(dir=workspace) as folder, tool(workspace, Path(folder)) as server:
        print(f"{server.name}: {RACERS} annotators racing for {RACE_VIDEOS} videos", file=sys.stderr)
        vote_together(server.open_study(RACE_VIDEOS, RACERS), LONGEST_RACE_SECONDS)
        votes = server.votes_by_video()
        if len(votes) != RACE_VIDEOS or min(votes.values()) < PANEL:
            raise RuntimeError(f"{server.name} left videos short of {PANEL} votes: {dict(votes)}")
        return sum(count > PANEL for count in votes.values())


def measure(workspace: Path, scale: float = 1) -> list[Comparison]:
    videos = math.ceil(PAPER_VIDEOS * scale)
    rate, restart = speed_and_restart(Pawannot, workspace, videos)
    overfull = overfull_videos(Pawannot, workspace)
    rates, restarts, races = [], [], []
    for peer in (LabelStudio, Potato):
        their_rate, their_restart = speed_and_restart(peer, workspace, videos)
        what = f"Votes a second, {ANNOTATORS} annotators, {videos:,} videos"
        rates.append(Comparison(what, "/s", rate, peer.name, their_rate, 15, more_is_better=True))
        restarts.append(Comparison("Restart to first answer", "s", restart, peer.name, their_restart, 3))
        what = f"Videos given an eighth vote, of {RACE_VIDEOS}"
        races.append(Comparison(what, "", overfull, peer.name, overfull_videos(peer, workspace), math.inf))
    return rates + restarts + races
