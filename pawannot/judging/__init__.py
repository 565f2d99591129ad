"""Machine labelling: judges and their verdicts."""
