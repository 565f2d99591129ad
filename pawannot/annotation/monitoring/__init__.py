"""What admins watch: progress, pace, hold-ups and quality. Nothing here writes."""
