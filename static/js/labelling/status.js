// What is saved, how far the work has come, and the screens that stand in for a clip.

import * as outbox from "./outbox.js";
import { byId } from "./page.js";
import * as queue from "./queue.js";
import { server } from "./sync.js";
import { readable } from "./vocabulary.js";

const REASONS = {
  preparing: "The next clips are being prepared.",
  held: "Other annotators hold the remaining clips. Any that they leave will come to you.",
  paused: "An admin has paused the batch.",
  finished: "Your part is complete. Thank you.",
  quota: "You have labelled your full share of the clips. Thank you.",
  practice_failed: "Your practice answers did not reach the pass mark, so this study ends here. Thank you for trying.",
  no_batch: "You are not in a batch yet. Clips will appear here once an admin adds you to one.",
};
// Until there is a pace to go by: the time that choosing takes, on top of watching.
const CHOOSING_MS = 2000;

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function drawScreen() {
  const { connection, reply } = server;
  let screen = connection === "up" ? (reply?.state ?? "loading") : "cut-off";
  if (screen === "ready" || (screen === "done" && outbox.unsent().length)) screen = "loading";
  if (screen === "done" && reply.reason === "no_batch") screen = "no-batch";
  if (queue.current()) screen = "ready";
  for (const section of document.querySelectorAll("[data-screen]")) {
    section.hidden = section.dataset.screen !== screen;
  }
  for (const line of document.querySelectorAll("[data-reason]")) line.textContent = REASONS[reply?.reason] ?? "";
  byId("completion").hidden = !reply?.completion_code;
  // Setting the same text again would undo a selection that is about to be copied.
  const code = reply?.completion_code ?? "";
  if (byId("completion-code").textContent !== code) byId("completion-code").textContent = code;
}

export function drawStatus() {
  drawSaving();
  drawProgress();
  const before = queue.previous();
  byId("back").disabled = !before;
  byId("back-answer").textContent = before ? readable(before.given, before.answers) : "";
  for (const button of document.querySelectorAll(".rest [data-action=back]")) {
    button.hidden = !before || before.practice;
  }
  byId("open-report").disabled = Boolean(queue.current()?.given);
}

function drawSaving() {
  const unsent = outbox.unsent().length;
  const refused = outbox.refused();
  let [state, text] = ["saved", "All saved"];
  if (unsent) [state, text] = server.connection === "up" ? ["saving", "Saving…"] : ["kept", `${unsent} not sent`];
  if (refused.length) [state, text] = ["refused", `${refused.length} refused`];
  byId("saved").dataset.state = state;
  byId("saved").textContent = text;
  byId("offline").hidden = server.connection !== "offline";
  byId("signed-out").hidden = server.connection !== "signed-out";
  byId("refusal").hidden = !refused.length;
  if (!refused.length) return;
  const [{ about, refusal }, ...others] = refused;
  const words = `${about} was not saved. ${refusal}${others.length ? ` (And ${others.length} more.)` : ""}`;
  if (byId("refusal-text").textContent !== words) byId("refusal-text").textContent = words;
}

function drawProgress() {
  const { answered = 0, total: estimate = 0 } = server.progress ?? {};
  const total = Math.max(estimate, answered);
  byId("tally").hidden = !total;
  Object.assign(byId("progress"), { max: total || 1, value: answered });
  byId("answered").textContent = `${answered.toLocaleString("en")} of ${counted(total, "clip")}`;
  byId("time-left").textContent = queue.upcoming.length ? timeLeft(total - answered) : "";
}

function timeLeft(clips) {
  // The median, so that a coffee break does not count.
  const times = queue.history.map((task) => task.milliseconds).sort((one, other) => one - other);
  const guess = 1000 * queue.upcoming[0].frame_times.at(-1) + CHOOSING_MS;
  const minutes = Math.round((clips * (times.length < 3 ? guess : times[times.length >> 1])) / 60_000);
  if (minutes < 1) return "under a minute left";
  return `about ${minutes < 90 ? `${minutes} min` : `${Math.round(minutes / 30) / 2} h`} left`;
}
