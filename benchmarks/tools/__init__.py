"""pawannot and its peers, each run as its users would run it, on loopback."""
