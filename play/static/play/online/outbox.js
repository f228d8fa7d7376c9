// The moves that the player has made and the server has yet to confirm.

import { Forecast } from "./forecast.js";

export class Outbox {
  /** Oldest first: { message, expected }, where `expected` is null if it could not be foreseen. */
  entries = [];
  #base = null;
  #forecast;

  constructor(terms) {
    this.#forecast = new Forecast(terms);
  }

  /** The state to draw: the server's, with every foreseeable move on top. */
  get shown() {
    return this.entries.findLast(({ expected }) => expected)?.expected ?? this.#base;
  }

  /** The action, if any, whose answer must come before another move can be judged. */
  get awaited() {
    const last = this.entries.at(-1);
    return last && !last.expected ? last.message.action : null;
  }

  add(action, column) {
    const { shown } = this;
    const expected = this.#forecast.after(shown, action, column);
    // The key ties the move to the position its player saw, whatever another tab has done since.
    this.entries.push({
      message: { seq: shown.seq + 1, action, column, key: shown.key },
      expected,
    });
  }

  /** The oldest move is stored. Returns whether `state` shows that play also went on elsewhere. */
  confirm(state) {
    const { message, expected } = this.entries.shift();
    const foreseen = state.seq === message.seq && (!expected || state.key === expected.key);
    // A resent move is answered with the latest state, which the moves behind it may yet explain.
    this.#base = this.entries.length ? expected : state;
    if (foreseen || this.entries.length) return false;
    this.#forecast.forget();
    return true;
  }

  /** Drop every move and take the server's word. Returns whether that changed the game. */
  reset(state) {
    const changed =
      this.#base !== null && (this.entries.length > 0 || state.seq !== this.#base.seq);
    if (changed) this.#forecast.forget();
    this.entries = [];
    this.#base = state;
    return changed;
  }
}
