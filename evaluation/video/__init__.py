"""Reading videos that nobody has vouched for."""


class Undecodable(Exception):
    """This file is not a video that we can use. The message says why, and never names the file."""
