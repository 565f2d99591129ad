// A <video> for the clip on screen and for each one near it, stacked on the stage.
// The next clip is thus loaded, and its first frame decoded, before it is asked for.

import { byId, element } from "./page.js";

const videos = new Map();

export function videoOf(task) {
  if (!videos.has(task.id)) {
    const video = element("video", { muted: true, playsInline: true, preload: "auto", ariaHidden: "true" });
    video.disablePictureInPicture = true;
    // One quiet second try covers a dropped connection, and a bucket's link that has expired.
    video.addEventListener("error", () => video.load(), { once: true });
    video.src = task.video_url;
    videos.set(task.id, video);
    byId("clips").append(video);
  }
  return videos.get(task.id);
}

export function keepLoaded(tasks) {
  for (const [taskId, video] of videos) {
    if (tasks.some(({ id }) => id === taskId)) continue;
    // Without this, its decoder lives on until the garbage is collected.
    video.removeAttribute("src");
    video.load();
    video.remove();
    videos.delete(taskId);
  }
  tasks.forEach(videoOf);
}

export function reloadFailed() {
  for (const video of videos.values()) if (video.error) video.load();
}
