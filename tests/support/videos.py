"""Video files of every kind that is known to trip players and decoders, generated on demand.

Seen upright, each of the `TRAPS` is `COLOUR`, with a white block in its top left corner and a white
bar along its bottom edge that grows by one twelfth a frame. So any frame tells which one it is.
"""

import subprocess
from dataclasses import dataclass

import imageio_ffmpeg
import numpy as np

COLOUR = (40, 170, 70)
FRAMES = 12
GENERATOR = "SecretGenerator"

H264 = "-c:v libx264 -pix_fmt yuv420p"
SOUND = "-f lavfi -t 1 -i sine -c:a aac"


def ffmpeg(*arguments, stdin=b""):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-y", *map(str, arguments)]
    subprocess.run(command, input=stdin, check=True)


def picture(frame, width, height):
    pixels = np.full((height, width, 3), COLOUR, np.uint8)
    pixels[: height // 4, : width // 4] = 255
    pixels[-height // 4 :, : width * (frame + 1) // FRAMES] = 255
    return pixels


def frame_shown(pixels):
    """Which frame an upright RGB picture is."""
    bar = pixels[pixels.shape[0] * 7 // 8, :, 0] > 150
    return round(bar.mean() * FRAMES) - 1


def assert_upright_and_true_to_colour(pixels):
    height, width = pixels.shape[:2]
    assert pixels[height // 8, width // 8, :3].min() > 235
    # Mistaking BT.601 for BT.709 moves the green by 18 or more.
    for row, column in ((height // 2, width // 2), (height // 8, width * 7 // 8)):
        assert np.abs(pixels[row, column, :3].astype(int) - COLOUR).max() <= 6, pixels[row, column]


@dataclass(frozen=True)
class Trap:
    suffix: str
    encoding: str
    # As it should be seen.
    size: tuple[int, int] = (192, 128)
    # FFmpeg's options for reading the encoded file, in a second pass that copies its stream.
    copied_with: str = ""
    frames_shown: range = range(FRAMES)

    def write(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"clip{self.suffix}"
        encoded = path.with_stem("encoded") if self.copied_with else path
        raw = f"-f rawvideo -pix_fmt rgb24 -s {self.size[0]}x{self.size[1]} -r {FRAMES} -i -"
        pictures = b"".join(picture(frame, *self.size).tobytes() for frame in range(FRAMES))
        ffmpeg(*raw.split(), *self.encoding.split(), encoded, stdin=pictures)
        if self.copied_with:
            ffmpeg(*self.copied_with.split(), "-i", encoded, "-c", "copy", path)
            encoded.unlink()
        return path


TRAPS = {
    "plain": Trap(".mp4", H264),
    "mp4v_with_sound": Trap(".mp4", f"{SOUND} -c:v mpeg4 -q:v 2"),
    "hevc_with_sound": Trap(".mp4", f"{SOUND} -c:v libx265 -pix_fmt yuv420p -x265-params log-level=none"),
    "prores": Trap(".mov", "-c:v prores_ks"),
    "mjpeg_avi": Trap(".avi", "-c:v mjpeg -q:v 2"),
    "h264_avi": Trap(".avi", H264),
    "gif": Trap(".gif", "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse"),
    "vp9_webm": Trap(".webm", "-c:v libvpx-vp9 -pix_fmt yuv420p -deadline realtime"),
    "h264_mkv": Trap(".mkv", H264),
    "odd_size": Trap(".mp4", "-c:v libx264 -pix_fmt yuv444p", size=(191, 127)),
    "ten_bit": Trap(".mp4", "-c:v libx264 -pix_fmt yuv420p10le"),
    "trimmed": Trap(".mp4", H264, copied_with="-ss 0.3333", frames_shown=range(4, FRAMES)),
    "late_start": Trap(".mp4", f"{H264} -output_ts_offset 3"),
    "rotated": Trap(".mp4", f"-vf transpose=clock {H264}", copied_with="-display_rotation 90"),
    "mirrored": Trap(".mp4", f"-vf hflip {H264}", copied_with="-display_hflip"),
    "wide_pixels": Trap(".mp4", f"-vf scale=96:128,setsar=2 {H264}"),
    "bt709": Trap(
        ".mp4", f"-vf scale=out_color_matrix=bt709,setparams=color_primaries=bt709:color_trc=bt709 {H264}"
    ),
    "bt709_vp9": Trap(".webm", "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -deadline realtime"),
    "full_range": Trap(".mp4", f"-vf scale=out_range=pc {H264}"),
    # What generators write: BT.601 with no tag to say so, which browsers take for BT.709 at this size.
    "untagged_hd": Trap(".mp4", f"{H264} -preset ultrafast", size=(1280, 720)),
    "variable_rate": Trap(
        ".mp4", f"-vf settb=1/1000,setpts=N*30+N*N*6 -enc_time_base 1/1000 -fps_mode vfr {H264}"
    ),
    "variable_rate_vp9": Trap(
        ".webm",
        "-vf settb=1/1000,setpts=N*30+N*N*6 -enc_time_base 1/1000 -fps_mode vfr -pix_fmt yuv420p "
        "-deadline realtime",
    ),
    "tagged_with_sound": Trap(
        ".mp4",
        f"{SOUND} {H264} -metadata comment={GENERATOR} -metadata:s:v handler_name={GENERATOR} "
        f"-bsf:v h264_metadata=sei_user_data=086f3693-b7b3-4f2c-9653-21492feee5b8+{GENERATOR}",
    ),
}


def write_truncated(folder):
    """Its index comes first and promises every frame, so it still opens."""
    path = Trap(".mp4", f"{H264} -g 1 -movflags +faststart").write(folder)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    return path


def write_playlist(folder):
    """Names a good video beside it, which a careless reader would play."""
    playlist = TRAPS["plain"].write(folder).with_stem("playlist")
    playlist.write_text("ffconcat version 1.0\nfile clip.mp4\n")
    return playlist


def write_sound_only(folder):
    ffmpeg(*SOUND.split(), folder / "sound.mp4")
    return folder / "sound.mp4"


def write_empty(folder):
    (folder / "empty.mp4").touch()
    return folder / "empty.mp4"


BROKEN = {
    "truncated": write_truncated,
    "playlist": write_playlist,
    "sound_only": write_sound_only,
    "empty": write_empty,
}
