// The time left until a round closes, by the server's clock: a phone's own may be minutes out.

import { gettext, ngettext } from "../../common/i18n.js";
import { byId } from "../table/dialogs.js";
import { say } from "../table/voice.js";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const WARN_AT_MINUTES = [1, 5, 15];

export class Countdown {
  #skew;
  #closes = null;
  #timer = null;
  #warned = null;
  #onZero;
  #shownFrom;

  constructor({ now, lastHourOnly }, onZero) {
    this.#skew = Date.parse(now) - Date.now();
    this.#shownFrom = lastHourOnly ? HOUR : Infinity;
    this.#onZero = onZero;
  }

  get secondsLeft() {
    return this.#closes
      ? Math.ceil((Date.parse(this.#closes) - Date.now() - this.#skew) / 1000)
      : Infinity;
  }

  /** Count down to an ISO time, or with null to nothing. */
  set(closes) {
    if (closes === this.#closes) return;
    this.#closes = closes;
    clearInterval(this.#timer);
    byId("countdown").hidden = true;
    if (!closes) return;
    this.#draw();
    if (this.secondsLeft > 0) this.#timer = setInterval(() => this.#tick(), 500);
  }

  #tick() {
    this.#draw();
    const left = this.secondsLeft;
    if (left <= 0) {
      clearInterval(this.#timer);
      return this.#onZero();
    }
    const warning = WARN_AT_MINUTES.find((minutes) => left <= minutes * MINUTE);
    if (warning && warning !== this.#warned) say(warn(left), "refusal");
    this.#warned = warning;
  }

  #draw() {
    const left = Math.max(this.secondsLeft, 0);
    byId("countdown").hidden = left > this.#shownFrom;
    byId("countdown").textContent = spell(left);
    byId("countdown").classList.toggle("urgent", left <= 5 * MINUTE);
  }
}

function warn(seconds) {
  if (seconds < MINUTE)
    return gettext("Play closes in under a minute. Only a finished round is ranked.");
  return ngettext(
    "Play closes in %(count)s minute. Only a finished round is ranked.",
    "Play closes in %(count)s minutes. Only a finished round is ranked.",
    Math.ceil(seconds / MINUTE),
  );
}

function spell(seconds) {
  const whole = (unit) => Math.floor(seconds / unit);
  if (seconds >= 2 * DAY) return ngettext("%(count)s day left", "%(count)s days left", whole(DAY));
  if (seconds >= HOUR) return ngettext("%(count)s h left", "%(count)s h left", whole(HOUR));
  const time = `${whole(MINUTE)}:${String(seconds % MINUTE).padStart(2, "0")}`;
  return gettext("%(time)s left", { time });
}
