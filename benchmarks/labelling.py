"""The labelling page beside Potato's: from the key to the next clip's first frame, and its JavaScript.

Both show the same real clips in the same Chromium, and take turns, so that a busy moment costs both.
Each clip is watched to its end first. Potato needs one key to choose and one to go on; only the second
is timed.
"""

import shutil
import statistics
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.comparison import Comparison
from benchmarks.real_clips import real_clips
from benchmarks.tools.pawannot import Pawannot
from benchmarks.tools.potato import Potato

PROBE = Path(__file__).with_name("first_frame.js")
ROUNDS = 2
# A person's time to decide. It also lets the other tool's requests finish.
DECIDING_MS = 400
# Potato ignores keys while it is loading.
ENDED = "visibleClip()?.ended && document.readyState === 'complete' && !isLoading"
UNLOCKED = "document.querySelector('#labels [aria-disabled=false]')"

JAVASCRIPT_BYTES = """() => {
    const files = performance.getEntriesByType("resource").filter(({name}) => /\\.m?js(\\?|$)/.test(name));
    const inline = [...document.scripts].filter(({type}) => !type.includes("json"));
    const sizes = new Map(files.map(({name, decodedBodySize}) => [name, decodedBodySize]));
    return [...sizes.values(), ...inline.map(({text}) => new Blob([text]).size)].reduce((a, b) => a + b);
}"""


@dataclass
class Sitting:
    page: Page
    # The keys that answer a clip and bring the next.
    keys: tuple[str, ...]
    # True in the page once the clip has been watched.
    watched: str
    milliseconds: list[float] = field(default_factory=list)

    def answer(self) -> None:
        self.page.evaluate(
            "(key) => { sessionStorage.timedKey = key; delete sessionStorage.took }", self.keys[-1]
        )
        for key in self.keys:
            self.page.wait_for_function(f"() => {self.watched}", polling=100)
            self.page.wait_for_timeout(DECIDING_MS)
            self.page.keyboard.press(key)
        took = self.page.wait_for_function("() => sessionStorage.took", polling=100)
        self.milliseconds.append(float(took.json_value()))


def open_page(browser: Browser, url: str, cookies: dict[str, str]) -> Page:
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    site = urljoin(url, "/")
    context.add_cookies([{"name": name, "value": value, "url": site} for name, value in cookies.items()])
    context.add_init_script(path=PROBE)
    context.set_default_timeout(30_000)
    page = context.new_page()
    page.goto(url)
    return page


def measure(workspace: Path) -> list[Comparison]:
    clips = real_clips((".mp4",)) * ROUNDS
    with (
        tempfile.TemporaryDirectory() as our_folder,
        tempfile.TemporaryDirectory() as their_folder,
        Pawannot(workspace, Path(our_folder)) as pawannot,
        Potato(workspace, Path(their_folder)) as potato,
        sync_playwright() as playwright,
    ):
        our_cookies, their_cookies = pawannot.open_clips(clips), potato.open_clips(clips)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            # No other host is reached. Routing requests would do that too, but turns the cache off.
            args=["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        ours = Sitting(open_page(browser, f"{pawannot.url}/label/", our_cookies), ("1",), UNLOCKED)
        ours.page.locator("#rubric").get_by_role("button").click()
        theirs = Sitting(
            open_page(browser, f"{potato.url}/annotate", their_cookies), ("1", "ArrowRight"), ENDED
        )
        sittings = (ours, theirs)
        our_size, their_size = (sitting.page.evaluate(JAVASCRIPT_BYTES) / 1000 for sitting in sittings)
        for _ in clips[1:]:
            ours.answer()
            theirs.answer()
    our_time, their_time = (statistics.median(sitting.milliseconds) for sitting in sittings)
    return [
        Comparison("Answer key to the next clip's first frame", "ms", our_time, Potato.name, their_time, 10),
        Comparison("JavaScript on the labelling page", "kB", our_size, Potato.name, their_size, 15),
    ]
