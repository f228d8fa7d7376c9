// Shows what is waiting for this player on whatever page is open, as it arrives.

import { LiveSocket } from "../common/socket.js";
import { showLocalTimes } from "../common/times.js";

// Most pages are left sooner, and need no socket.
const SETTLE_MS = 1500;
const LOGIN_ENDED = 4401;

const banners = document.getElementById("banners");
let socket;

async function show({ unread }) {
  if (banners.dataset.unread === unread.join()) return;
  const next = location.pathname + location.search;
  const response = await fetch(`/inbox/banners?${new URLSearchParams({ next })}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById("banners");
  if (!fresh || response.redirected) return;
  showLocalTimes(fresh);
  banners.dataset.unread = unread.join();
  banners.replaceChildren(...fresh.children);
}

function followWhileSeen() {
  if (document.hidden) return socket?.close();
  if (socket) return socket.reconnect();
  socket = new LiveSocket("/ws/v1/me/inbox", {
    onMessage: (message) => show(message).catch(() => socket.expectWord(0)),
    onClose: (code) => code !== LOGIN_ENDED,
  });
}

if (banners) {
  setTimeout(followWhileSeen, SETTLE_MS);
  document.addEventListener("visibilitychange", followWhileSeen);
}
