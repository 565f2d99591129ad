"""Every stated limit on users' files. Each is well above what a real study needs."""

KB, MB, GB = 1024, 1024**2, 1024**3

# Tables and JSON Lines
MOST_TEXT_BYTES = 2 * GB
MOST_ROWS = 5_000_000
MOST_WORKBOOK_BYTES = 1 * GB  # Unpacked.
MOST_LINES_ABOVE_HEADER = 50
DEEPEST_NESTING = 50

# Names of benchmarks, scenes, runs, studies and judges, and labels
LONGEST_NAME = 200
HIGHEST_REPEAT_INDEX = 99_999

# Benchmark packages
MOST_SCENES = 10_000
MOST_LABELS = 1_000
MOST_DOCUMENT_BYTES = 1 * MB  # A manifest, a rubric or a prompt.
MOST_RUBRIC_RULES = 5_000
MOST_IMAGE_BYTES = 200 * MB

# Pictures and videos
MOST_PIXELS = 8192 * 8192  # Of a source image.
MOST_VIDEO_BYTES = 2 * GB
VIDEO_PIXELS = 4096 * 4096
VIDEO_SECONDS = 600
VIDEO_FRAMES = 36_000
DECODE_SECONDS = 300

# Uploads
MOST_UPLOAD_FILES = 20_000
MOST_UPLOAD_FILE_BYTES = MOST_VIDEO_BYTES
MOST_UPLOAD_BYTES = 200 * GB
LONGEST_UPLOAD_PATH = 250
MOST_INVITATIONS = 1_000

# Backups
MOST_BACKUP_FILES = 2_000_000
MOST_BACKUP_BYTES = 4096 * GB  # Unpacked.
LONGEST_BACKUP_LINE = 256 * MB


def in_words(size: int) -> str:
    unit, name = next(pair for pair in ((GB, "GB"), (MB, "MB"), (KB, "KB"), (1, "bytes")) if size >= pair[0])
    return f"{size / unit:,.1f}".removesuffix(".0") + f" {name}"
