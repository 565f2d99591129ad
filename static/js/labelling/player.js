// Playing the clip on screen, and knowing which of its frames has really been shown.

import { videoOf } from "./clips.js";
import { byId, openDialog } from "./page.js";

const SPEEDS = [0.25, 0.5, 1, 1.5, 2, 4];
const PAINT_MS = 500;
const REPAINT_MS = 100;
const scrubber = byId("scrubber");

let task, video, listening, onLastFrame;
let frame = 0;
// While stepping, `frame` is the one asked for, so that quick presses add up.
let stepping = false;
let speed = 1;
let repaint;

const last = () => task.frame_times.length - 1;

export function show(next, whenSeen) {
  listening?.abort();
  video?.pause();
  video?.classList.remove("current");
  [task, video, onLastFrame] = [next, next && videoOf(next), whenSeen];
  if (!task) return;
  video.classList.add("current");
  if (video.error) video.load();
  listen();
  scrubber.max = last();
  restart();
}

function listen() {
  const { signal } = (listening = new AbortController());
  const on = (target, events, listener) => events.map((name) => target.addEventListener(name, listener, { signal }));
  on(video, ["play", "pause", "loadeddata", "emptied", "error"], draw);
  on(video, ["emptied"], restart);
  // Not every browser reports the frame that a seek has put on screen.
  const isAtEnd = () => !signal.aborted && !video.seeking && video.currentTime >= task.frame_times[last()];
  on(video, ["seeked"], () => setTimeout(() => isAtEnd() && markSeen(), PAINT_MS));
  // A busy machine can drop the last frame, and a hidden tab shows none.
  const makeSure = () => video.ended && !task.seen && !document.hidden && lastFrame();
  on(video, ["ended"], makeSure);
  on(document, ["visibilitychange"], makeSure);

  video.requestVideoFrameCallback?.(function presented(_, { mediaTime }) {
    if (signal.aborted) return;
    const shown = Math.max(task.frame_times.findLastIndex((time) => time <= mediaTime + 0.001), 0);
    if (!stepping) frame = shown;
    if (shown === last()) markSeen();
    draw();
    video.requestVideoFrameCallback(presented);
  });
}

function markSeen() {
  if (task.seen || document.hidden || openDialog()) return;
  task.seen = true;
  onLastFrame();
}

function draw() {
  const action = !video.paused ? "Pause" : frame === last() ? "Replay" : "Play";
  if (byId("play").ariaLabel !== action) {
    byId("play").ariaLabel = action;
    byId("play").querySelector("use").setAttribute("href", `#icon-${action.toLowerCase()}`);
  }
  scrubber.value = frame;
  scrubber.ariaValueText = `${frame + 1} of ${last() + 1}`;
  scrubber.style.setProperty("--played", frame / (last() || 1));
  byId("frame-count").textContent = `${frame + 1} / ${last() + 1}`;
  byId("clip-failed").hidden = !video.error;
  byId("clip-loading").hidden = video.error || video.seeking || video.readyState >= video.HAVE_CURRENT_DATA;
}

export function play() {
  if (!task || openDialog()) return;
  stepping = false;
  video.playbackRate = speed;
  // Where the browser forbids autoplay, the play button is still there.
  video.play().catch(() => {});
}

export const pause = () => video?.pause();

export function restart() {
  frame = 0;
  if (video.currentTime > 0) video.currentTime = 0;
  play();
  draw();
}

export function toggle() {
  if (!video.paused) pause();
  else if (frame === last()) restart();
  else play();
}

// After a dialog: carry on, unless the clip is over and has been seen.
export function carryOn() {
  if (task && frame < last()) play();
  else if (task && !task.seen) lastFrame();
}

function goTo(wanted) {
  pause();
  stepping = true;
  frame = Math.min(Math.max(wanted, 0), last());
  // Just inside the frame: its exact start can round to the one before.
  video.currentTime = task.frame_times[frame] + 0.002;
  // Of frames that follow each other quickly, Chromium can report the last and leave the one before on screen.
  clearTimeout(repaint);
  const sought = video;
  repaint = setTimeout(function seekAgain() {
    if (sought !== video || !stepping) return;
    if (video.seeking) repaint = setTimeout(seekAgain, REPAINT_MS);
    else video.currentTime += 0.001;
  }, REPAINT_MS);
  draw();
}

export const step = (frames) => goTo(frame + frames);
export const lastFrame = () => goTo(last());

export function changeSpeed(steps, { wrap = false } = {}) {
  speed = SPEEDS[SPEEDS.indexOf(speed) + steps] ?? (wrap ? SPEEDS[0] : speed);
  video.playbackRate = speed;
  byId("speed").textContent = `${speed}×`;
}

scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
