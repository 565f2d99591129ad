"""An annotator at the labelling page, in Chromium."""

from playwright.sync_api import expect

# Generous, for a busy machine. Nothing waits this long unless it fails.
expect.set_options(timeout=30_000)


class Desk:
    def __init__(self, page):
        self.page = page
        self.rubric = page.locator("#rubric")
        self.first_answer = page.locator("#labels button").first

    def open(self):
        self.page.goto("/label/")
        return self.begin()

    def begin(self):
        """Close the rubric, which must have opened for a new scene."""
        expect(self.rubric).to_be_visible()
        self.page.keyboard.press("Enter")
        expect(self.rubric).to_be_hidden()
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def watch(self):
        """Jump to the end, and wait for the answers to unlock."""
        self.page.wait_for_function("() => document.querySelector('video.current')?.readyState >= 2")
        if self.rubric.is_visible():
            self.begin()
        self.press("e")
        expect(self.first_answer).to_have_attribute("aria-disabled", "false")

    def answer(self, key):
        """Returns the id of the task that was answered."""
        self.watch()
        task_id = self.task_id()
        self.press(key)
        return task_id

    def task_id(self):
        return self.page.locator("video.current").get_attribute("src").split("/")[-3]

    def wait_for_clips(self, count):
        """Until this many are wholly loaded."""
        loaded = "[...document.querySelectorAll('video')].filter((video) => video.readyState === 4)"
        self.page.wait_for_function(f"() => {loaded}.length >= {count}")

    def expect_saving(self, text):
        expect(self.page.locator("#saved")).to_have_text(text)

    def expect_heading(self, text):
        expect(self.page.get_by_role("heading", name=text)).to_be_visible()
