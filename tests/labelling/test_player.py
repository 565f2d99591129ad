"""What Chromium really shows, read from screenshots."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pawannot.annotation.models import Task
from pawannot.catalog import media
from pawannot.catalog.models import Rollout, Video
from tests.support.factories import make_video
from tests.support.videos import TRAPS, assert_upright_and_true_to_colour, frame_shown

PICTURE_BOX = """(video) => {
    const box = video.getBoundingClientRect();
    const scale = Math.min(box.width / video.videoWidth, box.height / video.videoHeight);
    const [width, height] = [video.videoWidth * scale, video.videoHeight * scale];
    return {x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height};
}"""


def stored(trap, folder):
    path = trap.write(folder)
    sha256 = media.content_hash(path)
    return Video.objects.create(sha256=sha256, original=media.store_original(path, sha256), seconds=1)


def wait_for_seek(page):
    page.wait_for_function("() => !document.querySelector('video.current').seeking")


def expect_frame(page, frame, name=""):
    """Returns the picture. The screen can lag a moment behind the end of a seek."""
    wait_for_seek(page)
    box = page.locator("video.current").evaluate(PICTURE_BOX)
    for _ in range(60):
        picture = np.asarray(Image.open(io.BytesIO(page.screenshot(clip=box))).convert("RGB"))
        if frame_shown(picture) == frame:
            break
    assert frame_shown(picture) == frame, name
    return picture


def test_every_trap_shows_its_picture_and_steps_exactly(study_of, desk_for, tmp_path):
    study = study_of(rollouts=len(TRAPS))
    names = {}
    for rollout, name in zip(Rollout.objects.all(), TRAPS, strict=True):
        Rollout.objects.filter(id=rollout.id).update(video=stored(TRAPS[name], tmp_path / name))
        names[rollout.id] = name
    desk = desk_for(study, viewport={"width": 800, "height": 560})

    while names:
        desk.watch()
        name = names.pop(Task.objects.get(public_id=desk.task_id()).rollout_id)
        frames, (width, height) = TRAPS[name].frames_shown, TRAPS[name].size
        picture = expect_frame(desk.page, frames[-1], name)
        assert_upright_and_true_to_colour(picture)
        assert picture.shape[1] / picture.shape[0] == pytest.approx(width / height, rel=0.02), name
        desk.press("ArrowLeft", "ArrowLeft", "ArrowLeft")
        expect_frame(desk.page, frames[-4], name)
        desk.press("1")


def test_each_step_is_one_frame_at_a_varying_rate(study_of, desk_for, tmp_path):
    desk = desk_for(study_of(video=stored(TRAPS["variable_rate"], tmp_path)))
    desk.watch()
    desk.page.get_by_role("slider").fill("0")
    for frame in [*range(12), 11]:
        expect_frame(desk.page, frame)
        expect(desk.page.locator("#frame-count")).to_have_text(f"{frame + 1} / 12")
        desk.press("ArrowRight")


def test_quick_steps_end_on_the_frame_that_the_counter_names(study_of, desk_for, tmp_path):
    desk = desk_for(
        study_of(video=stored(TRAPS["late_start"], tmp_path)), viewport={"width": 800, "height": 560}
    )
    desk.watch()
    for _ in range(30):
        desk.press("e")
        wait_for_seek(desk.page)
        desk.press("ArrowLeft", "ArrowLeft", "ArrowLeft")
        expect_frame(desk.page, 8)


def test_answers_stay_locked_until_the_last_frame(study_of, desk_for):
    desk = desk_for(study_of(video=make_video(frames=300, fps=1)))
    desk.wait_for_clips(1)
    task_id = desk.task_id()
    desk.page.get_by_role("slider").fill("298")
    wait_for_seek(desk.page)
    # Past the page's own short pauses, so that only the unseen frame can be the reason.
    desk.page.wait_for_timeout(600)
    desk.press("1")
    desk.first_answer.click(force=True)
    assert desk.task_id() == task_id
    desk.press("ArrowRight")
    desk.first_answer.click()
    assert desk.task_id() != task_id


def test_a_held_key_or_a_double_click_answers_one_clip(study_of, desk_for):
    # Clips of one frame, whose last frame is shown at once.
    desk = desk_for(study_of(rollouts=4, video=make_video(frames=1)))
    page = desk.page
    desk.watch()
    page.keyboard.down("1")
    expect(desk.first_answer).to_have_attribute("aria-disabled", "false")
    second = desk.task_id()
    page.keyboard.down("1")
    page.keyboard.up("1")
    assert desk.task_id() == second

    desk.first_answer.click()
    desk.watch()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    desk.press("Space", "Enter", "Control+1")
    desk.expect_saving("All saved")
    assert Task.objects.exclude(answer="").count() == 2


def test_the_next_clip_is_loaded_before_it_is_needed_and_keeps_the_speed(study_of, desk_for):
    desk = desk_for(study_of(video=make_video(frames=300, fps=1)))
    desk.wait_for_clips(3)
    desk.press("ArrowUp", "ArrowUp", "z", "i")
    expect(desk.page.get_by_alt_text("The source image, enlarged")).to_be_visible()
    expect(desk.page.locator("#clips")).to_have_css("scale", "2")
    desk.page.route("**/video/", lambda route: None)
    desk.answer("1")
    state = "(video) => [video.readyState, video.paused, video.playbackRate]"
    assert desk.page.locator("video.current").evaluate(state) == [4, False, 2]
    expect(desk.page.get_by_alt_text("The source image, enlarged")).to_be_hidden()
    expect(desk.page.locator("#clips")).to_have_css("scale", "none")
