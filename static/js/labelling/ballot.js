// The answer buttons, when they may be used, and what is said about an answer already given.

import { byId, element } from "./page.js";
import { answerKeys, readable } from "./vocabulary.js";

// Longer than a bounced key or a double click takes, so that neither answers a second clip.
const SETTLE_MS = 300;
// The style sheet lays the answers out by how many labels there are, and how long.
const LAYOUTS = {
  few: (count, longest) => count <= 5 && longest <= 30,
  many: (count) => count > 12,
  short: (_, longest) => longest <= 14,
};

let task, buttons, vocabulary, timer, settled;

export function show(next) {
  task = next;
  settled = false;
  clearTimeout(timer);
  if (!task) return;
  timer = setTimeout(() => {
    settled = true;
    draw();
  }, SETTLE_MS);
  if (vocabulary !== JSON.stringify(task.answers)) build(task.answers);
}

function build(answers) {
  vocabulary = JSON.stringify(answers);
  buttons = answerKeys(answers).map((key, at) => {
    const cap = element("kbd", { ariaHidden: "true", hidden: !key }, key.toUpperCase());
    const text = element("span", {}, readable(answers[at], answers));
    const button = element("button", { value: answers[at], ariaKeyShortcuts: key || null }, cap, text);
    button.dataset.action = "answer";
    return button;
  });
  byId("labels").replaceChildren(...buttons.slice(0, -2));
  byId("no-outcome").replaceChildren(...buttons.slice(-2));
  const lengths = answers.slice(0, -2).map((label) => label.length);
  for (const [name, fits] of Object.entries(LAYOUTS)) {
    byId("ballot").classList.toggle(name, fits(lengths.length, Math.max(...lengths)));
  }
}

export const buttonFor = (key) => buttons.find((button) => button.ariaKeyShortcuts === key);

// In practice, the first answer stands.
export const isOpen = () => Boolean(task?.seen && settled && !(task.practice && task.given));

export function draw() {
  if (!task) return;
  for (const button of buttons) {
    button.ariaDisabled = !isOpen();
    button.ariaCurrent = button.value === task.given;
    button.classList.toggle("right", button.value === task.feedback?.answer);
    button.classList.toggle("wrong", button.value === task.given && task.feedback?.correct === false);
  }
  byId("hint").classList.toggle("unlocked", Boolean(task.seen));
  byId("review").hidden = !task.given;
  if (task.given) review(...wordsOnAnswer());
}

function wordsOnAnswer() {
  const { answers, feedback, given, practice } = task;
  if (!practice) return ["", `You answered “${readable(given, answers)}”.`, "Choose another to correct it."];
  if (!feedback) return ["", "", "Checking your answer…"];
  if (feedback.correct) return ["success", "Right.", feedback.explanation];
  return ["error", `Not quite: it is “${readable(feedback.answer, answers)}”.`, feedback.explanation];
}

function review(tone, verdict, text) {
  byId("review").className = `callout review ${tone}`;
  byId("review-verdict").textContent = verdict;
  byId("review-text").textContent = text;
}

// An answer came too early: draw the eye to the reason.
export function nudge() {
  byId("hint").animate([{ color: "var(--bad)" }, {}], 900);
}
