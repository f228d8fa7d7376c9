// Makes the moves that are no choice: the rest of a settled ending when asked, and, as a setting,
// a turn of the stock when no card fits.

import { fitting, isOver, play } from "../engine/rules.js";
import { settledMove } from "../engine/settled.js";
import { byId } from "./dialogs.js";
import { prefers } from "./preferences.js";

const PLAYING_OUT_MS = 300;
const TURN_AFTER_MS = 700;
const LATE_TAP_MS = 600;

export class Caddie {
  #button = byId("play-out");
  #act;
  #hints;
  #view = null;
  // For each card seen, the largest stock that it is known not to be in. Undo can put one back.
  #seen = new Map();
  #hadChoice = false;
  #playingOut = false;
  #timer = null;
  #turnedAt = -Infinity;

  constructor(act, hints) {
    this.#act = act;
    this.#hints = hints;
    this.#button.addEventListener("mousedown", (event) => event.preventDefault());
    this.#button.addEventListener("click", () => {
      this.#playingOut = true;
      this.plan();
    });
  }

  /** Take note of what is on the table. */
  see(view) {
    const { position, rules, hand } = view;
    const before = this.#view?.hand === hand ? this.#view.position : null;
    this.#view = view;
    clearTimeout(this.#timer);
    if (!before) this.#seen.clear();
    if (!before || view.slip) this.#playingOut = false;
    for (const card of position.columns.flat()) this.#seen.set(card, Infinity);
    if (!this.#seen.has(position.waste)) this.#seen.set(position.waste, position.stock);
    if (!position.run) this.#hadChoice = false;
    else if (!before || fitting(before, rules).length > 1) this.#hadChoice = true;
  }

  /** The player acts. Returns false for a tap that was meant for the turn just made for them. */
  standBack(action) {
    if (action === "draw" && performance.now() - this.#turnedAt < LATE_TAP_MS) return false;
    clearTimeout(this.#timer);
    this.#playingOut = false;
    return true;
  }

  plan() {
    clearTimeout(this.#timer);
    const { position, rules, slip, waiting } = this.#view;
    const isOut = (card) => this.#seen.get(card) >= position.stock;
    const move = slip ? null : settledMove(position, rules, { hints: this.#hints, isOut });
    const isLast = move && move !== "draw" && isOver(play(position, move, rules), rules);
    this.#button.hidden = !move || isLast || this.#playingOut;
    if (slip || waiting) return;
    if (move && this.#playingOut) this.#soon(move, PLAYING_OUT_MS);
    else if (this.#shouldTurn()) this.#soon("draw", TURN_AFTER_MS);
  }

  #shouldTurn() {
    const { position, rules, canRedo, turnIsFinal, canUndo } = this.#view;
    if (!this.#hints || !prefers("turn") || fitting(position, rules).length) return false;
    // Not over an undo, and not while the turn would end the chance to try another card.
    return !canRedo && !(turnIsFinal && canUndo && this.#hadChoice);
  }

  #soon(move, ms) {
    this.#timer = setTimeout(() => {
      if (move !== "draw") return this.#act("play", move);
      this.#turnedAt = performance.now();
      // A stock that is still resting ignores the turn, and nothing is drawn afresh.
      if (this.#act("draw")) this.plan();
    }, ms);
  }
}
