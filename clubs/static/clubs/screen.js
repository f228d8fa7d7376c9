// The big screen scrolls by itself: a rest at the top, a slow roll down, a rest, and again.

import { gettext } from "../common/i18n.js";

const REST_MS = 5000;
const PIXELS_A_SECOND = 40;

const panel = document.querySelector(".rolling");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const pause = document.getElementById("pause");
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const atEnd = () => panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 1;

let paused = false;
pause.addEventListener("click", () => {
  paused = !paused;
  pause.textContent = paused ? gettext("Scroll") : gettext("Pause");
});

// A television should not go to sleep in the middle of club night. Plain HTTP has no wake lock.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
document.getElementById("may-sleep").hidden = "wakeLock" in navigator;
stayAwake();

for (;;) {
  await sleep(REST_MS);
  while (!atEnd()) {
    if (!paused) panel.scrollTop += calm.matches ? panel.clientHeight * 0.8 : 1;
    await sleep(calm.matches ? REST_MS : 1000 / PIXELS_A_SECOND);
  }
  await sleep(REST_MS);
  if (!paused) panel.scrollTop = 0;
}
