"""What moves a generator's distribution: conditions, targets, controls and training shares."""
