"""Answers, and the tidy table that holds them for humans and judges alike.

A tidy table is a DataFrame with one row an answer: the `ROLLOUT_KEY` columns and `answer`.
Votes add `annotator`. Verdicts add `failure_code` (where `answer` is missing) and `trust`,
the audit's status. Labels are opaque text: `NA`, `1` and `01` are three of them.
"""

UNREADABLE = "unreadable"
OUT_OF_SCHEMA = "out_of_schema"
NO_OUTCOME = (UNREADABLE, OUT_OF_SCHEMA)

ROLLOUT_KEY = ["run", "scene_id", "repeat_index"]
