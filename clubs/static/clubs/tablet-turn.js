// Ends a member's turn at a club tablet when they have walked away, and leaves nothing for Back.

const { list, idleSeconds, stay, staySeconds } = JSON.parse(document.getElementById("tablet-timer").textContent);

let touched = Date.now();
let reported = touched;
let over = false;

function end() {
  if (over) return;
  document.body.hidden = true;
  // From a tab that nobody is looking at, the list would end someone else's turn.
  if (document.hidden) return;
  over = true;
  location.replace(list);
}

/** By the clock, since timers stop while a tablet sleeps. */
function check() {
  const now = Date.now();
  if (document.body.hidden || now - touched >= 1000 * idleSeconds) return end();
  if (stay && touched > reported && now - reported >= 1000 * staySeconds) report();
}

async function report() {
  reported = Date.now();
  // If the server is out of reach, the table says so.
  const answer = await fetch(stay, { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (answer?.type === "opaqueredirect" || answer?.status === 404) end();
}

function touch() {
  check();
  touched = Date.now();
}

for (const event of ["pointerdown", "keydown", "wheel"]) addEventListener(event, touch, { capture: true, passive: true });
setInterval(check, 1000);
document.addEventListener("visibilitychange", check);
// The table tells when its round is no longer this page's to play.
addEventListener("round-stopped", end);
addEventListener("pagehide", () => (document.body.hidden = true));
addEventListener("pageshow", ({ persisted }) => {
  over = persisted;
  if (persisted) location.reload();
});
