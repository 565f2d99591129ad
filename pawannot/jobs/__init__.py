"""Background work, kept as database rows so that no crash loses any."""
