// The scene's image, action and question, and its rubric, which opens by itself when the scene changes.

import { byId, element } from "./page.js";
import { withoutLabelList } from "./vocabulary.js";

const ROUNDS = {
  practice: "This is practice. After each clip you see the right answer.",
  "second try": "Too many practice answers were wrong, so here is a second and last try.",
  over: "The practice is over. From here on, your answers count.",
};

// Each task has an address of its own for its scene's image. Keeping to the first loads it once.
const images = new Map();
let shown, briefed, briefedRound;

const identity = ({ scene, answers }) => JSON.stringify([{ ...scene, image_url: "" }, answers]);
const roundOf = (task) => (task.practice ? (task.attempt > 1 ? "second try" : "practice") : "");

export function preload(task) {
  const key = identity(task);
  if (!images.has(key)) images.set(key, element("img", { src: task.scene.image_url }));
  return images.get(key).src;
}

export function reloadImages() {
  for (const image of document.querySelectorAll("main img[src]")) if (!image.naturalWidth) image.src += "";
}

export function show(task) {
  byId("round-tag").hidden = !task.practice;
  byId("round-tag").textContent = task.attempt > 1 ? "Practice, second try" : "Practice";
  if (shown !== identity(task)) draw(task);
  const round = roundOf(task);
  // Going back to a clip of the scene before is no reason to read its rubric again.
  if (task.given || (briefed === shown && briefedRound === round)) return;
  openRubric(briefedRound === round ? "" : ROUNDS[round || (briefedRound && "over")]);
  [briefed, briefedRound] = [shown, round];
}

function draw(task) {
  shown = identity(task);
  const { id, title, action, question, rubric } = task.scene;
  const brief = (text) => withoutLabelList(text, task.answers);
  const texts = { title: title || id, action, question: brief(question) || "What is the outcome?" };
  for (const [name, text] of Object.entries(texts)) {
    byId(name).textContent = byId(`rubric-${name}`).textContent = text;
  }
  for (const name of ["source-image", "source-large", "rubric-image"]) byId(name).src = preload(task);
  const sections = rubric.flatMap(({ heading, rules }) => [
    element("h3", {}, heading),
    element("ul", {}, ...rules.map((rule) => element("li", {}, ...withCode(brief(rule))))),
  ]);
  byId("rubric-rules").replaceChildren(...sections);
}

// Rubrics put labels in `backticks`.
const withCode = (rule) => rule.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));

export function openRubric(note = "") {
  byId("rubric-round").hidden = !note;
  byId("rubric-round").textContent = note;
  byId("rubric").showModal();
  // One scrolls on a desktop, and the other on a phone.
  byId("rubric-rules").scrollTop = byId("rubric-rules").parentElement.scrollTop = 0;
}
