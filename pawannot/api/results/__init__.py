"""Reports and exports, for scripts."""
