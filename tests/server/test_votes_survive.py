"""Real servers, real races and real crashes, on whichever database the test run uses."""

import resource

import pytest

from tests.support.crowd import END_LEASES, Crowd, in_shell
from tests.support.installation import is_up, wait_until


def test_twelve_racing_annotators_leave_exactly_seven_votes_on_every_video(installation):
    crowd = Crowd.with_study(installation, annotators=12, videos=40)
    installation.serve("--processes", 2)
    for annotator in crowd.start():
        annotator.result()
    crowd.assert_seven_everywhere(40)
    assert len(crowd.acknowledged) == 40 * 7
    crowd.assert_nothing_lost()


def test_every_acknowledged_vote_is_there_after_kill_9(installation):
    crowd = Crowd.with_study(installation, annotators=12, videos=400)
    server = installation.serve()
    annotators = crowd.start()
    wait_until(lambda: len(crowd.acknowledged) >= 100)
    installation.kill(server)
    crowd.stop.set()
    for annotator in annotators:
        annotator.result()
    assert len(crowd.acknowledged) < 400 * 7
    crowd.assert_nothing_lost()


def test_a_soak_with_dropouts_repeats_and_restarts(installation):
    crowd = Crowd.with_study(installation, annotators=50, videos=120)
    server = installation.serve("--processes", 2)
    annotators = crowd.start(lambda number: {"repeats": 0.2, "leave_after": 2 if number % 5 == 0 else None})
    for votes in (200, 450):
        wait_until(lambda votes=votes: len(crowd.acknowledged) >= votes, seconds=200)
        installation.kill(server)
        server = installation.serve("--processes", 2)
    for dropout in annotators[::5]:
        dropout.result()
    # Ten minutes pass.
    in_shell(installation, END_LEASES)
    for annotator in annotators:
        annotator.result()
    assert set(crowd.statuses) == {200}
    crowd.assert_seven_everywhere(120)
    crowd.assert_nothing_lost()


def test_a_full_disk_gives_an_error_and_never_a_false_saved(installation):
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux")
    installation.env["PAWANNOT_DATABASE_URL"] = ""
    crowd = Crowd.with_study(installation, annotators=1, videos=100)
    # No file of the server's may grow past this, so its write-ahead log soon cannot.
    room = (300_000, resource.RLIM_INFINITY)
    server = installation.serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, room))
    with crowd.connect("tester-00") as client:
        tasks = client.post("tasks/next/", json={"count": 50}).json()["tasks"]
        replies = {
            task["id"]: client.put(f"tasks/{task['id']}/vote/", json={"answer": "heads"}) for task in tasks
        }
    installation.kill(server)

    assert {reply.status_code for reply in replies.values()} == {200, 503}
    assert "Not saved" in replies[tasks[-1]["id"]].json()["detail"]
    stored = crowd.stored()["votes"]
    assert all(stored[id_] == "heads" for id_, reply in replies.items() if reply.status_code == 200)


def test_killing_only_the_parent_frees_the_port(installation):
    server = installation.serve()
    server.kill()
    wait_until(lambda: not is_up(f"{installation.url}/healthz"), seconds=30)
    installation.serve()
