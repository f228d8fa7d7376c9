// The time left until a round closes, by the server's clock: a phone's own may be minutes out.

import { byId } from "../table/dialogs.js";
import { say } from "../table/voice.js";
import { count } from "../table/words.js";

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

  constructor(serverNow, onZero) {
    this.#skew = Date.parse(serverNow) - Date.now();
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
    byId("countdown").hidden = !closes;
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
    if (warning && warning !== this.#warned) {
      const time = left < MINUTE ? "under a minute" : count(Math.ceil(left / MINUTE), "minute");
      say(`Play closes in ${time}. Only a finished card is ranked.`, "refusal");
    }
    this.#warned = warning;
  }

  #draw() {
    const left = Math.max(this.secondsLeft, 0);
    byId("countdown").textContent = `${spell(left)} left`;
    byId("countdown").classList.toggle("urgent", left <= 5 * MINUTE);
  }
}

function spell(seconds) {
  if (seconds >= 2 * DAY) return `${Math.floor(seconds / DAY)} days`;
  if (seconds >= HOUR) return `${Math.floor(seconds / HOUR)} h`;
  return `${Math.floor(seconds / MINUTE)}:${String(seconds % MINUTE).padStart(2, "0")}`;
}
