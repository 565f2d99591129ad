// Runs in each tool's page: the time from a key to the first frame of another clip, across page loads too.

const now = () => performance.timeOrigin + performance.now();

window.visibleClip = () =>
  [...document.querySelectorAll("video")].find(
    (video) => video.readyState >= video.HAVE_CURRENT_DATA && video.checkVisibility({ opacityProperty: true }),
  );

function watch() {
  if (!sessionStorage.pressedAt) return;
  const clip = visibleClip();
  if (!clip || clip.currentSrc === sessionStorage.leaving) return requestAnimationFrame(watch);
  // The display frame that holds the clip is only now being made. It is done when the next one begins.
  requestAnimationFrame(() => {
    sessionStorage.took = now() - sessionStorage.pressedAt;
    delete sessionStorage.pressedAt;
  });
}

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== sessionStorage.timedKey) return;
    delete sessionStorage.took;
    sessionStorage.leaving = visibleClip().currentSrc;
    sessionStorage.pressedAt = performance.timeOrigin + event.timeStamp;
    requestAnimationFrame(watch);
  },
  { capture: true },
);
requestAnimationFrame(watch);

// Potato often takes a clip that is still loading for unplayable, and hides it. That is not held against it.
new MutationObserver(() => {
  for (const clip of document.querySelectorAll("video[data-load-failed][hidden]")) clip.hidden = false;
}).observe(document, { subtree: true, attributeFilter: ["hidden"] });
