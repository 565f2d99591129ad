// The labelling page: what each action does, and redrawing after it.

import * as ballot from "./ballot.js";
import * as clips from "./clips.js";
import { listen } from "./input.js";
import * as magnifier from "./magnifier.js";
import * as outbox from "./outbox.js";
import { afterPaint, byId, openDialog } from "./page.js";
import * as player from "./player.js";
import * as queue from "./queue.js";
import * as scene from "./scene.js";
import { drawScreen, drawStatus } from "./status.js";
import { post, server, startSyncing } from "./sync.js";
import { readable } from "./vocabulary.js";

const LONGEST_ANSWER_MS = 3_600_000;

let shown, shownAt, preloading;
let connection = "up";

function draw() {
  drawScreen();
  if (queue.current() !== shown) show(queue.current());
  ballot.draw();
  drawStatus();
  if (connection !== "up" && server.connection === "up") reload();
  connection = server.connection;
  preloading ??= afterPaint(preload);
}

function show(task) {
  [shown, shownAt] = [task, performance.now()];
  // A report that is being typed was meant for the clip before.
  byId("report").close();
  magnifier.reset();
  if (task) scene.show(task);
  ballot.show(task);
  player.show(task, ballot.draw);
}

function preload() {
  preloading = null;
  clips.keepLoaded([shown, ...queue.upcoming, queue.previous()].filter(Boolean));
  queue.upcoming.forEach(scene.preload);
}

function reload() {
  clips.reloadFailed();
  scene.reloadImages();
}

// False if the browser could not keep it, and then the page stays on the clip.
function send(letter) {
  try {
    post(letter);
    byId("storage-full").hidden = true;
  } catch {
    byId("storage-full").hidden = false;
  }
  return byId("storage-full").hidden;
}

function answer({ value }) {
  if (!ballot.isOpen()) return ballot.nudge();
  const task = shown;
  const milliseconds = task.milliseconds ?? Math.min(Math.round(performance.now() - shownAt), LONGEST_ANSWER_MS);
  const about = `Your answer “${readable(value, task.answers)}” to a clip of ${byId("title").textContent}`;
  if (!send({ taskId: task.id, kind: "vote", body: { answer: value, milliseconds }, about })) return;
  if (server.progress && !task.given && !task.practice) server.progress.answered += 1;
  queue.answer(task, value, milliseconds);
  draw();
}

function openOverClip(open) {
  player.pause();
  open();
}

const andDraw = (change) => () => {
  change();
  draw();
};

const actions = {
  answer,
  back: andDraw(queue.goBack),
  resume: andDraw(queue.resume),
  play: player.toggle,
  tap: () => magnifier.isZoomed() || player.toggle(),
  restart: player.restart,
  previousFrame: () => player.step(-1),
  nextFrame: () => player.step(1),
  lastFrame: player.lastFrame,
  faster: () => player.changeSpeed(1),
  slower: () => player.changeSpeed(-1),
  speed: () => player.changeSpeed(1, { wrap: true }),
  reload,
  zoom: magnifier.cycleZoom,
  pan: magnifier.pan,
  compare: () => magnifier.compare(),
  rubric: () => openOverClip(scene.openRubric),
  keys: () => openOverClip(() => byId("keys").showModal()),
  report() {
    if (shown.given) return;
    byId("report-form").reset();
    openOverClip(() => byId("report").showModal());
    byId("problem").select();
  },
  closeDialog: () => openDialog().close(),
  resend: andDraw(() => outbox.refused().forEach(send)),
  discard: andDraw(() => outbox.refused().slice(0, 1).forEach(outbox.remove)),
  async copyCode(button) {
    getSelection().selectAllChildren(byId("completion-code"));
    // Plain HTTP has no clipboard, and there the selection has to do.
    await navigator.clipboard?.writeText(byId("completion-code").textContent);
    button.textContent = navigator.clipboard ? "Copied" : "Selected";
  },
};

byId("report-form").addEventListener("submit", () => {
  const about = `Your report on a clip of ${byId("title").textContent}`;
  send({ taskId: shown.id, kind: "report", body: { problem: byId("problem").value }, about });
  draw();
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => {
    // Reading a new scene's rubric is not time spent on its first clip.
    if (dialog.id === "rubric" && !shown?.seen) shownAt = performance.now();
    player.carryOn();
  });
}

// The answers would keep, but whoever closes the tab now may never open it again.
addEventListener("beforeunload", (event) => {
  if (server.connection === "offline" && outbox.unsent().length) event.preventDefault();
});

listen(actions, () => shown);
startSyncing(draw);
