#!/usr/bin/env python
"""The `pawannot` command, run from a checkout."""

from pawannot.cli import main

if __name__ == "__main__":
    main()
