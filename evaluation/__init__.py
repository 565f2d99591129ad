"""The science of PAWBench, usable from a notebook: no database and no server."""
