"""Backups: one file with every table and every video, for any database and any later version."""
