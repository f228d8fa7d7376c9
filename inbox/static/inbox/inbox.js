// Keeps the mark, the banners and the list of messages up to date on whatever page is open.

import { LiveSocket } from "../common/socket.js";
import { showLocalTimes } from "../common/times.js";

// Most pages are left sooner, and need no socket.
const SETTLE_MS = 1500;
const LOGIN_ENDED = 4401;

const banners = document.getElementById("banners");
const count = document.querySelector("#inbox-mark b");
const list = document.getElementById("inbox");
let socket;
let latest = [];

async function fetchPage(address, read = (response) => response.text()) {
  const response = await fetch(address);
  if (!response.ok || response.redirected) return null;
  const page = new DOMParser().parseFromString(await read(response), "text/html");
  showLocalTimes(page);
  return page;
}

/** The server names the messages that a page tells. They count as read once it is in view. */
function saySeen(from) {
  const { seen, token } = from.dataset;
  if (!seen) return;
  delete from.dataset.seen;
  const request = { method: "POST", headers: { "X-CSRFToken": token }, body: new URLSearchParams({ ids: seen }) };
  fetch("/inbox/seen", { ...request, keepalive: true }).catch(() => {});
}

async function show({ unread, asking }) {
  if (count) Object.assign(count, { textContent: unread.length, hidden: !unread.length });
  const arrived = unread.some((id) => !latest.includes(id));
  latest = unread;
  if (banners.dataset.asking !== asking.join()) {
    const next = location.pathname + location.search;
    const html = async (response) => (await response.json()).html;
    const fresh = (await fetchPage(`/inbox/banners?${new URLSearchParams({ next })}`, html))?.getElementById("banners");
    if (!fresh) return;
    banners.dataset.asking = asking.join();
    banners.replaceChildren(...fresh.children);
  }
  const page = list && arrived && (await fetchPage(location.pathname));
  if (page) {
    list.replaceChildren(...page.getElementById("inbox").children);
    saySeen(page.getElementById("banners"));
  }
}

function followWhileSeen() {
  if (document.hidden) return socket?.close();
  saySeen(banners);
  if (socket) return socket.reconnect();
  socket = new LiveSocket("/ws/v1/me/inbox", {
    onMessage: (message) => show(message).catch(() => socket.expectWord(0)),
    onClose: (code) => code !== LOGIN_ENDED,
  });
}

if (banners) {
  if (!document.hidden) saySeen(banners);
  setTimeout(followWhileSeen, SETTLE_MS);
  document.addEventListener("visibilitychange", followWhileSeen);
}

if (location.hash === "#messages") document.getElementById("messages")?.setAttribute("open", "");
