// Runs each offer of push (templates/inbox/_push.html). The browser is asked only after a tap.

const offers = [...document.querySelectorAll("[data-push]")];
const possible = () => "PushManager" in window && "Notification" in window && Notification.permission !== "denied";
// Only iOS has `standalone`, and it pushes only to an icon on the home screen.
const needsAnIcon = () => isSecureContext && navigator.standalone === false && navigator.maxTouchPoints > 0;
const manager = async () => (await navigator.serviceWorker.ready).pushManager;

function show(states, only = offers) {
  for (const offer of offers) {
    for (const part of offer.querySelectorAll("[data-when]")) {
      part.hidden = !(only.includes(offer) && states.includes(part.dataset.when));
    }
  }
}

async function call(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function tell({ dataset }, fields) {
  const body = new URLSearchParams({ ...fields, "drawn-for": dataset.player });
  return call("/inbox/push", { method: "POST", headers: { "X-CSRFToken": dataset.token }, body });
}

async function turnOn(offer) {
  // First, since Safari asks only while the tap is fresh.
  if ((await Notification.requestPermission()) !== "granted") return look();
  const { key } = await call("/api/v1/me/push");
  const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  const pushes = await manager();
  const old = await pushes.getSubscription();
  // It was made for an earlier server at this address.
  if (old && `${new Uint8Array(old.options.applicationServerKey)}` !== `${bytes}`) await old.unsubscribe();
  const { endpoint, keys } = (await pushes.subscribe({ userVisibleOnly: true, applicationServerKey: bytes })).toJSON();
  await tell(offer, { endpoint, ...keys });
  show(["on"], [offer]);
}

/** The browser keeps its subscription, which another player on this device may be using. */
async function turnOff(offer) {
  await tell(offer, { endpoint: (await (await manager()).getSubscription())?.endpoint, off: "" });
  show(["off"]);
}

async function look() {
  if (!possible()) return show([needsAnIcon() ? "iphone" : "impossible"]);
  const mine = Notification.permission === "granted" && (await (await manager()).getSubscription());
  const on = mine && (await call("/inbox/push")).endpoints.includes(mine.endpoint);
  if (on) show(["on"], offers.filter((offer) => offer.dataset.push === "always"));
  else show(["off"]);
}

for (const offer of offers) {
  offer.addEventListener("click", ({ target }) => {
    const state = target.closest("button")?.closest("[data-when]").dataset.when;
    if (state) (state === "off" ? turnOn : turnOff)(offer).catch(() => show([state, "failed"], [offer]));
  });
}

// If it fails we are offline, and nothing is offered.
look().catch(() => {});
