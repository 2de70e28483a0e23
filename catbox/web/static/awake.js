// Nobody touches a scoreboard, so its screen would go dark.
//
// Browsers give a wake lock only to HTTPS and localhost, but they also keep the screen on for a
// video. Chromium and Firefox do so for a visible live stream, even a muted one. WebKit wants a
// sound track that is not muted, which may be silence, and which only a tap may start.

import { el, toast } from "./dom.js";
import { _ } from "./language.js";

/** Returns a function that starts the video, or starts it again. */
function blankVideo() {
  const canvas = el("canvas", { width: 16, height: 16 });
  const paint = () => canvas.getContext("2d").fillRect(0, 0, 16, 16); // a frame for the stream
  paint();
  setInterval(paint, 1000);
  const picture = canvas.captureStream().getTracks();
  const video = el("video", { id: "awake", playsinline: true, "aria-hidden": "true" });
  Object.assign(video, { muted: true, srcObject: new MediaStream(picture) });
  document.body.append(video);
  if (navigator.vendor.startsWith("Apple")) toast(_("Tap once to keep this screen on."));

  let sound;
  return (tapped) => {
    if (tapped && !sound) {
      sound = new AudioContext();
      const [silence, track] = [sound.createConstantSource(), sound.createMediaStreamDestination()];
      silence.offset.value = 0;
      silence.connect(track);
      silence.start();
      video.srcObject = new MediaStream([...picture, ...track.stream.getTracks()]);
      video.muted = false;
    }
    return Promise.all([sound?.resume(), video.play()]);
  };
}

function wakeLock() {
  let lock;
  return async () => {
    if (lock?.released !== false) lock = await navigator.wakeLock.request();
  };
}

/** Keep the screen on for as long as this page is in view. Call it once. */
export function stayAwake() {
  const hold = navigator.wakeLock ? wakeLock() : blankVideo();
  const renew = (tapped) => document.hidden || hold(tapped).catch(() => {});
  renew(false);
  document.addEventListener("visibilitychange", () => renew(false));
  document.addEventListener("click", () => renew(true));
  document.body.onclick = () => {}; // or an iPhone reports no tap on plain words
}
