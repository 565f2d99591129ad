"""What admins watch: progress, pace and hold-ups. Nothing here writes."""
