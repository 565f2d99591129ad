// The tasks ahead, those behind, and which one is on screen.
//
// To the API's task the page adds `seen` (its last frame), `given` (the answer), `saved` (the answer
// that the server has), `milliseconds` and, in practice, `feedback`.

import { meta } from "./page.js";

const MOST_REMEMBERED = 50;
const HISTORY_KEY = `pawannot:history:${meta("annotator")}`;

export let upcoming = [];
export let history = JSON.parse(sessionStorage.getItem(HISTORY_KEY)) ?? [];
let reviewed = null;

addEventListener("pagehide", () => sessionStorage.setItem(HISTORY_KEY, JSON.stringify(history)));

export const current = () => reviewed ?? upcoming[0];
export const previous = () => history[(reviewed ? history.indexOf(reviewed) : history.length) - 1];

export function goBack() {
  reviewed = previous() ?? reviewed;
}

export function resume() {
  reviewed = null;
}

export function drop(taskId) {
  upcoming = upcoming.filter((task) => task.id !== taskId);
}

export function answer(task, given, milliseconds) {
  if (!history.includes(task)) {
    history = [...history.filter(({ id }) => id !== task.id), task].slice(-MOST_REMEMBERED);
    task.milliseconds = milliseconds;
  }
  task.given = given;
  drop(task.id);
  // A practice clip stays on screen for its feedback.
  reviewed = task.practice ? task : null;
}

export function acknowledge({ taskId, body }, { feedback }) {
  const task = history.find(({ id }) => id === taskId);
  if (task) Object.assign(task, { saved: body.answer, feedback });
}

// After a refusal, never show as given an answer that the server does not have.
export function takeBack({ taskId, body }) {
  const task = history.find(({ id }) => id === taskId);
  if (task?.given !== body.answer || !task) return;
  task.given = task.saved;
  if (task.saved) return;
  history = history.filter((other) => other !== task);
  if (reviewed === task) resume();
}

// The server says which tasks are still held. Those already loaded keep their order.
export function hold(tasks) {
  const isIn = (list) => (task) => list.some(({ id }) => id === task.id);
  const kept = upcoming.filter(isIn(tasks));
  upcoming = [...kept, ...tasks.filter((task) => !isIn(kept)(task))];
}
