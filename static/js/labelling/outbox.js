// Votes and reports that the server has not yet acknowledged. They outlive the page.
//
// A letter is {taskId, kind: "vote" | "report", body, about, at, refusal}. Each has a storage key of
// its own, so two tabs never write over each other's.

import { meta } from "./page.js";

const PREFIX = `pawannot:outbox:${meta("annotator")}:`;

function letters() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const found = keys.map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);
  return found.sort((one, other) => one.at - other.at);
}

export const unsent = () => letters().filter((letter) => !letter.refusal);
export const refused = () => letters().filter((letter) => letter.refusal);

// A correction takes the place of its clip's unsent vote. Throws when the storage is full.
export function add(letter) {
  const at = Math.max(Date.now(), (letters().at(-1)?.at ?? 0) + 1);
  localStorage.setItem(PREFIX + letter.taskId, JSON.stringify({ ...letter, refusal: "", at }));
}

// False if the letter was corrected, or dealt with by another tab, while it was on its way.
function isLatest(letter) {
  return JSON.parse(localStorage.getItem(PREFIX + letter.taskId))?.at === letter.at;
}

export function remove(letter) {
  if (isLatest(letter)) localStorage.removeItem(PREFIX + letter.taskId);
}

export function markRefused(letter, refusal) {
  if (isLatest(letter)) localStorage.setItem(PREFIX + letter.taskId, JSON.stringify({ ...letter, refusal }));
}

// One tab sends at a time, so that a vote cannot overtake its correction. Plain HTTP has no locks.
export const exclusively = (send) => navigator.locks?.request(PREFIX, send) ?? send();

export function onChangeInOtherTab(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}
