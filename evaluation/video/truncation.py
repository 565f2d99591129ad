"""Telling a file that was cut short. FFmpeg plays what there is, and the outcome is in what is missing."""

import os
from typing import BinaryIO

FIRST_MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"free", b"wide", b"skip")
MATROSKA = b"\x1a\x45\xdf\xa3"
# What a writer leaves in an AVI's header when it cannot go back to it, as on a pipe.
UNKNOWN_AVI_LENGTH = 0xFFFFFFFF


def is_truncated(file: BinaryIO) -> bool:
    """Whether the file is shorter than its own container says."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    head = file.read(8)
    if head[4:] in FIRST_MP4_BOXES:
        return mp4_length(file, size) > size
    if head.startswith(MATROSKA):
        return matroska_length(file) > size
    if head.startswith(b"RIFF"):
        length = int.from_bytes(head[4:], "little")
        return length != UNKNOWN_AVI_LENGTH and length + 8 > size
    if head.startswith(b"GIF8"):
        file.seek(max(size - 1024, 0))
        # Its last block's terminator, then the trailer. Some tools pad the file after that.
        return not file.read().rstrip(b"\0\r\n ").endswith(b"\0;")
    return False


def mp4_length(file: BinaryIO, size: int) -> int:
    """Where the last box that holds video ends. Phones append data that is no box at all."""
    position = end = 0
    while position + 8 <= size:
        file.seek(position)
        header = file.read(16)
        length = int.from_bytes(header[:4])
        if length == 1:
            length = int.from_bytes(header[8:])
        if length < 8:
            break
        position += length
        if header[4:8] in (b"mdat", b"moov", b"moof"):
            end = position
    return end


def matroska_length(file: BinaryIO) -> int:
    """Where the segment ends, which follows the header. A live recording does not say."""
    end = 0
    for _element in ("header", "segment"):
        file.seek(end + 4)
        field = file.read(8).ljust(8, b"\0")
        # The count of leading zero bits gives the field's width, and all ones means unknown.
        width = 9 - field[0].bit_length()
        all_ones = (1 << 7 * width) - 1
        length = int.from_bytes(field[:width]) & all_ones
        if width > 8 or length == all_ones:
            return 0
        end += 4 + width + length
    return end
