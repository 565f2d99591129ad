"""Human annotation and judge agreement for PAWBench."""

__version__ = "0.1.0"
