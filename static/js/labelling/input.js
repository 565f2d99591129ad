// Turning keys, clicks and taps into actions.

import { buttonFor } from "./ballot.js";
import { byId, openDialog } from "./page.js";

const KEYS = {
  " ": "play",
  arrowleft: "previousFrame",
  arrowright: "nextFrame",
  arrowup: "faster",
  arrowdown: "slower",
  home: "restart",
  h: "restart",
  end: "lastFrame",
  e: "lastFrame",
  s: "speed",
  z: "zoom",
  i: "compare",
  r: "rubric",
  p: "report",
  "?": "keys",
  backspace: "back",
  enter: "resume",
  escape: "resume",
};
const DIRECTIONS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
// Only these go on while a key is held down.
const REPEATING = ["tab", "pageup", "pagedown", ...Object.keys(DIRECTIONS)];

// By what is printed on the key, or by its place where that is no digit or Latin letter (AZERTY, Cyrillic).
function keyOf({ key, code }) {
  const place = /^(?:Digit|Key)(.)$/.exec(code)?.[1];
  const byPlace = place && key !== "?" && (/\d/.test(place) || !/^[ -~]$/.test(key));
  return (byPlace ? place : key).toLowerCase();
}

export function listen(actions, hasClip) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !event.key) return;
    const key = keyOf(event);
    const isTyping = event.target === byId("problem") && key !== "enter";
    if (isTyping) return;
    if (event.repeat && !REPEATING.includes(key)) return event.preventDefault();
    // A focused button or link keeps its usual keys.
    if ([" ", "enter"].includes(key) && event.target.closest?.("button, a, #problem")) return;
    const action = actionFor(key, event.shiftKey);
    if (!action) return;
    event.preventDefault();
    action();
  });

  function actionFor(key, shift) {
    if (openDialog()) return ["enter", "r", "?"].includes(key) && actions.closeDialog;
    if (!hasClip()) return key === "backspace" && actions.back;
    if (shift && DIRECTIONS[key]) return () => actions.pan(...DIRECTIONS[key]);
    const button = buttonFor(key);
    return button ? () => actions.answer(button) : Object.hasOwn(KEYS, key) && actions[KEYS[key]];
  }

  addEventListener("click", ({ target, detail }) => {
    const button = target.closest("[data-action]");
    const isSecondOfDouble = detail === 2 && ["answer", "discard"].includes(button?.dataset.action);
    if (button && !isSecondOfDouble) actions[button.dataset.action](button);
  });

  // A clicked button must not keep the focus, or Space would press it again on the next clip.
  addEventListener("mousedown", (event) => {
    if (openDialog() || !event.target.closest("[data-action]")) return;
    event.preventDefault();
    document.activeElement?.blur();
  });
}
