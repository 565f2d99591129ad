// Looking closer: zooming into the clip, and laying the source image over it.

import { byId } from "./page.js";

const ZOOMS = [1, 2, 4];
const stage = byId("stage");

let zoom = 1;
// The point that stays put, as shares of the stage's width and height.
let centre = [0.5, 0.5];

function draw() {
  centre = centre.map((share) => Math.min(Math.max(share, 0), 1));
  stage.style.setProperty("--zoom", zoom);
  stage.style.setProperty("--centre", centre.map((share) => `${100 * share}%`).join(" "));
  stage.classList.toggle("zoomed", zoom > 1);
  byId("zoom").ariaPressed = zoom > 1;
}

export const isZoomed = () => zoom > 1;

export function cycleZoom() {
  zoom = ZOOMS[ZOOMS.indexOf(zoom) + 1] ?? 1;
  draw();
}

export function pan(right, down) {
  centre = [centre[0] + right / 8, centre[1] + down / 8];
  draw();
}

export function compare(showSource = byId("source-large").hidden) {
  byId("source-large").hidden = byId("source-tag").hidden = !showSource;
  byId("source").ariaPressed = showSource;
}

// Each clip starts whole, so that nothing happens out of sight.
export function reset() {
  zoom = 1;
  draw();
  compare(false);
}

stage.addEventListener("pointermove", ({ clientX, clientY }) => {
  const { left, top, width, height } = stage.getBoundingClientRect();
  centre = [(clientX - left) / width, (clientY - top) / height];
  if (isZoomed()) draw();
});
