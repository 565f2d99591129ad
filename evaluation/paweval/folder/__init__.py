"""`pawannot evaluate`: from a folder of rollouts to a folder of results, with no database between."""
