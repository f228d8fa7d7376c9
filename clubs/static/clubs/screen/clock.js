// The time left, on the server's clock since a television's may be wrong.

import { el, setText } from "../../common/dom.js";
import { ngettext } from "../../common/i18n.js";

const HOUR = 3600;
const DAY = 24 * HOUR;
const WARN_FROM = 300;
const COUNT_FROM = 10;

const deadlines = new WeakMap();
const count = el("div", { class: "count", "aria-hidden": "true", hidden: true });
document.body.append(count);

function spell(seconds) {
  if (seconds >= 2 * DAY) return ngettext("%(count)s day", "%(count)s days", Math.floor(seconds / DAY));
  const [hours, minutes] = [Math.floor(seconds / HOUR), Math.floor((seconds % HOUR) / 60)];
  const two = (number) => `${number}`.padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

export function tick() {
  const time = document.querySelector(".clock time");
  count.hidden = true;
  if (!time) return;
  if (!deadlines.has(time)) deadlines.set(time, Date.now() + Date.parse(time.dateTime) - Date.parse(time.dataset.now));
  const left = Math.max(0, Math.ceil((deadlines.get(time) - Date.now()) / 1000));
  setText(time, spell(left));
  time.classList.toggle("soon", left <= WARN_FROM);
  setText(count, left);
  count.hidden = !(time.matches(".starting") && left > 0 && left <= COUNT_FROM);
}

tick();
setInterval(tick, 500);
