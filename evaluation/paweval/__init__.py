"""PAWEval: a VLM reads each rollout's outcome, and audits whether the video can be trusted."""
