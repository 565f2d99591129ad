"""Our own times at three sizes, to find the slowest operations and any that outgrow their data."""
