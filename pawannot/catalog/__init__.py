"""What is evaluated: benchmarks, scenes, runs, rollouts and their videos."""
