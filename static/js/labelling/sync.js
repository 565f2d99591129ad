// One loop talks to the server: it sends the outbox in order, then renews the leases and tops up the queue.

import { call, Refused, SignedOut, Unreachable } from "./api.js";
import * as outbox from "./outbox.js";
import { afterPaint } from "./page.js";
import * as queue from "./queue.js";

// The clip on screen and three more. Over HTTP/1.1 a browser has six connections for them and the votes.
const HELD_TASKS = 4;
const RENEW_MS = 60_000;
const WAITING_MS = 3000;
const OTHER_TAB_MS = 500;
const LONGEST_RETRY_MS = 10_000;
// A page that nobody has touched for this long lets its leases run out, so that others get the seats.
const ABANDONED_MS = 300_000;

// `connection` is "up", "offline" or "signed-out". `reply` is the latest from tasks/next/.
export const server = { connection: "up", reply: null, progress: null };

const answeredMeanwhile = new Set();
let running, again, timer, onChange;
let failures = 0;
let touchedAt = Date.now();
let countedAt = 0;

export function startSyncing(listener) {
  onChange = listener;
  addEventListener("online", sync);
  document.addEventListener("visibilitychange", () => (document.hidden ? sync() : touch(true)));
  for (const event of ["keydown", "pointerdown"]) addEventListener(event, () => touch(isAbandoned()));
  outbox.onChangeInOtherTab((taskId) => {
    forget(taskId);
    onChange();
    // The other tab may be closed, or cut off, before it has sent its letter.
    setTimeout(() => (outbox.unsent().length || !queue.current()) && sync(), OTHER_TAB_MS);
  });
  sync();
}

// Once this returns, the letter is in the browser's storage.
export function post(letter) {
  outbox.add(letter);
  forget(letter.taskId);
  afterPaint(sync);
}

function forget(taskId) {
  answeredMeanwhile.add(taskId);
  queue.drop(taskId);
}

const isAbandoned = () => Date.now() - touchedAt > ABANDONED_MS;

function touch(andSync) {
  touchedAt = Date.now();
  if (andSync) sync();
}

async function sync() {
  again = true;
  if (running) return;
  running = true;
  clearTimeout(timer);
  try {
    while (again) {
      again = false;
      await outbox.exclusively(sendOutbox);
      await topUp();
      failures = 0;
      server.connection = "up";
      onChange();
      await countProgress();
    }
  } catch (error) {
    failures += 1;
    server.connection = error instanceof SignedOut ? "signed-out" : "offline";
    if (!(error instanceof SignedOut || error instanceof Unreachable)) throw error;
  } finally {
    running = false;
    timer = setTimeout(sync, pause());
    onChange();
  }
}

function pause() {
  if (failures) return Math.min(500 * 2 ** failures, LONGEST_RETRY_MS);
  const isOver = server.reply.state === "done" && server.reply.reason !== "no_batch";
  return queue.upcoming.length || isOver ? RENEW_MS : WAITING_MS;
}

async function sendOutbox() {
  for (let letter; (letter = outbox.unsent()[0]); onChange()) {
    try {
      const method = letter.kind === "vote" ? "PUT" : "POST";
      queue.acknowledge(letter, await call(method, `${letter.taskId}/${letter.kind}/`, letter.body));
      outbox.remove(letter);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      outbox.markRefused(letter, error.message);
      queue.takeBack(letter);
    }
  }
}

async function topUp() {
  if (isAbandoned() && queue.upcoming.length) return;
  answeredMeanwhile.clear();
  server.reply = await call("POST", "next/", { count: HELD_TASKS });
  for (const { taskId } of outbox.unsent()) answeredMeanwhile.add(taskId);
  queue.hold(server.reply.tasks.filter(({ id }) => !answeredMeanwhile.has(id)));
}

// Counting costs the server more than a vote does, so the page counts for itself in between.
async function countProgress() {
  const { answered, total } = server.progress ?? {};
  const held = queue.upcoming.filter((task) => !task.practice).length;
  const isOff = queue.upcoming.length ? total - answered < held : total !== answered;
  if (Date.now() - countedAt < (isOff && server.reply.state !== "waiting" ? 0 : RENEW_MS)) return;
  const progress = await call("GET", "progress/");
  // A vote cast during the call may or may not be in the count.
  if (again && server.progress) return;
  server.progress = progress;
  countedAt = Date.now();
}
