from tests.support.judging import endpoint

__all__ = ["endpoint"]
