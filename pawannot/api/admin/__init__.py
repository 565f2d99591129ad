"""The console's operations, for scripts."""
