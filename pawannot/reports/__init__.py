"""From the database to tidy tables, through `evaluation`, to pages and files."""
