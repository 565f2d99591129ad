"""Running a user's generator over a plan."""
