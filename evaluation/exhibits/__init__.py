"""A report's tables and figures, and the files that they are written as."""
