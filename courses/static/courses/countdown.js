// Counts down to each <time data-countdown>, on the server's clock since a phone's may be wrong.

import { gettext, ngettext } from "../common/i18n.js";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const WARN_FROM = 15 * MINUTE;

const deadlines = new WeakMap();

function spell(seconds) {
  const part = (unit, within = Infinity) => Math.floor((seconds % within) / unit);
  if (seconds >= 2 * DAY) return ngettext("in %(count)s day", "in %(count)s days", part(DAY));
  if (seconds >= HOUR) return gettext("in %(hours)s h %(minutes)s min", { hours: part(HOUR), minutes: part(MINUTE, HOUR) });
  return gettext("in %(time)s", { time: `${part(MINUTE)}:${`${part(1, MINUTE)}`.padStart(2, "0")}` });
}

// Looked up on each tick, since a part of the page may have been fetched again.
function tick() {
  for (const time of document.querySelectorAll("time[data-countdown]")) {
    if (!deadlines.has(time)) {
      deadlines.set(time, Date.now() + (Date.parse(time.dateTime) - Date.parse(time.dataset.countdown)));
    }
    const left = Math.ceil((deadlines.get(time) - Date.now()) / 1000);
    if (left < 0 && navigator.onLine) return location.reload();
    time.textContent = spell(Math.max(left, 0));
    time.classList.toggle("tag", left <= WARN_FROM);
  }
  setTimeout(tick, 1000);
}

tick();
