// Keeps a page in step with its competition's feed: the "Live" light, and whatever else it says.
//
// An element with an id and `data-follows-board` is fetched again when the board changes.
// With `data-follows-board="mine"`, only when something changes for the viewer.

import { replace } from "../common/dom.js";
import { gettext, pgettext } from "../common/i18n.js";
import { LiveSocket } from "../common/socket.js";
import { showLocalTimes } from "../common/times.js";

const LOGIN_ENDED = 4401;
const NOT_YOURS = 4404;
const RETRY_MS = 5000;

const stale = new Set();
let timer = null;

/** A message's `state` is "live", "upcoming", "final" or "cancelled". */
export function follow(path, receive) {
  const light = document.getElementById("board-state");
  const words = {
    live: gettext("Live"),
    upcoming: gettext("Not open yet"),
    final: pgettext("a board", "Final"),
    cancelled: gettext("Cancelled"),
  };
  const report = (text, live = false) => {
    light.textContent = text;
    light.classList.toggle("live", live);
  };
  new LiveSocket(path, {
    onMessage(message) {
      report(words[message.state], message.state === "live");
      receive(message);
    },
    onClose(code) {
      const over = code === LOGIN_ENDED || code === NOT_YOURS;
      report(over ? gettext("No longer updating: reload the page") : gettext("Reconnecting…"));
      return !over;
    },
  });
}

/** `delay` is longer for a larger field, so that its pages together ask the same of the server. */
export function refresh({ mine = true, delay = 0 } = {}) {
  for (const { id, dataset } of document.querySelectorAll("[data-follows-board]")) {
    if (mine || dataset.followsBoard !== "mine") stale.add(id);
  }
  fetchIn(delay * (0.5 + Math.random() / 2));
}

// What is folded away, or in a tab that nobody is looking at, can wait until it is seen.
const seen = (id) => document.getElementById(id)?.closest("details:not([open])") === null;
const wanted = () => !document.hidden && [...stale].some(seen);

function fetchIn(ms) {
  if (!wanted()) return;
  timer ??= setTimeout(async () => {
    const ids = [...stale];
    stale.clear();
    try {
      const response = await fetch(location.href);
      if (response.status >= 500) throw new Error(response.statusText);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      for (const id of ids) swap(document.getElementById(id), page.getElementById(id));
    } catch {
      for (const id of ids) stale.add(id);
      ms = RETRY_MS;
    }
    timer = null;
    fetchIn(ms);
  }, ms);
}

function swap(old, fresh) {
  if (!old || !fresh) return;
  showLocalTimes(fresh);
  const typing = old.contains(document.activeElement) && document.activeElement.matches("input:not([readonly])");
  if (typing || reading(old) === reading(fresh)) return;
  replace(old, fresh);
}

/** Replacing what has not changed would only take the focus away. */
function reading(element) {
  const copy = element.cloneNode(true);
  for (const time of copy.querySelectorAll("[data-countdown]")) time.replaceWith(time.dateTime);
  return `${copy.hidden} ${copy.textContent}`;
}

document.addEventListener("toggle", () => fetchIn(0), true);
document.addEventListener("visibilitychange", () => fetchIn(0));
