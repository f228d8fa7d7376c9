// A television must not go to sleep in the middle of club night. Plain HTTP has no wake lock.

const button = document.getElementById("keep-awake");

/** Safari refuses until the page has been tapped. */
async function stayAwake() {
  if (document.hidden) return;
  try {
    const lock = await navigator.wakeLock.request("screen");
    button.hidden = true;
    lock.addEventListener("release", () => (button.hidden = false));
  } catch {
    button.hidden = false;
  }
}

if ("wakeLock" in navigator) {
  button.addEventListener("click", stayAwake);
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
} else {
  document.getElementById("may-sleep").hidden = false;
}
