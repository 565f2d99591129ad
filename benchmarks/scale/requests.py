"""The requests of the tour: a GET of every route, and these others."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

FILES = ("votes.csv", "rows.jsonl", "report.html", "report.zip")
# The study's benchmark is the first of its database.
CALLS: list[tuple[str, str, Any]] = [
    ("POST", "/api/v1/studies/estimate/", {"benchmark": 1, "per_scene": 10}),
    ("POST", "/api/v1/studies/", {"benchmark": 1, "per_scene": 10, "name": "sample"}),
    ("POST", "/api/v1/invitations/", {"names": ["newcomer"]}),
    ("PATCH", "/api/v1/studies/<int:pk>/", {"gold_rate": 5}),
    ("PUT", "/api/v1/studies/<int:pk>/exclusions/<int:user_id>/", {"reason": "To time it"}),
    ("DELETE", "/api/v1/studies/<int:pk>/exclusions/<int:user_id>/", None),
    ("PUT", "/api/v1/batches/<int:pk>/crowd/", {"quota": 50}),
    ("DELETE", "/api/v1/batches/<int:pk>/crowd/", None),
    ("POST", "/api/v1/batches/<int:pk>/retry/", {}),
    ("PATCH", "/api/v1/batches/<int:pk>/", {"state": "paused"}),
    ("PUT", "/api/v1/results/panels/<int:panel_id>/ruling/", {"answer": "unreadable"}),
    ("DELETE", "/api/v1/results/panels/<int:panel_id>/ruling/", None),
    ("POST", "/api/v1/users/<int:pk>/invitation/", {}),
    ("POST", "/api/v1/users/<int:pk>/tokens/", {}),
    ("DELETE", "/api/v1/users/<int:pk>/tokens/", None),
    ("PATCH", "/api/v1/users/<int:pk>/", {"is_active": False}),
]
# These need a study that nobody has worked on: the sample that the calls above have drawn.
CALLS_ON_THE_SAMPLE: list[tuple[str, str, Any]] = [
    ("POST", "/api/v1/studies/<int:pk>/known-clips/", {"rollout": 1, "kind": "gold", "answer": "unreadable"}),
    ("PUT", "/api/v1/known-clips/<int:pk>/", {"answer": "out_of_schema"}),
    ("DELETE", "/api/v1/known-clips/<int:pk>/", None),
    ("POST", "/api/v1/studies/<int:pk>/batches/", {"annotators": ["newcomer"]}),
]


def requests(routes: Sequence[Sequence[str]], ids: dict[str, Any]) -> Iterator[tuple[str, str, str, Any]]:
    """Method, route, address and body. The console shows the live study, and the results the finished one."""
    reads = [(method, route, None) for method, route in routes if method == "GET"]
    reads += [("GET", f"/api/v1/results/files/{name}", None) for name in FILES]
    query = f"?study=finished&run={ids['run']}&scene={ids['scene']}"
    of_sample = {"studies": ids["studies"] + 1, "known-clips": 1}
    for calls, their_ids in [(reads + CALLS, ids), (CALLS_ON_THE_SAMPLE, of_sample)]:
        for method, route, body in calls:
            if "<" not in (path := filled(route, their_ids)):
                yield method, route, path + (query if "/results/" in path else ""), body


def filled(route: str, ids: dict[str, Any]) -> str:
    return re.sub(r"([\w-]+)/<[^>]+>", lambda at: f"{at[1]}/{ids[at[1]]}" if at[1] in ids else at[0], route)
