// The moves that the player has made and the server has yet to confirm. They are kept on the
// device too, so that leaving the page loses none.

import { forget, load, save } from "../table/storage.js";
import { Forecast } from "./forecast.js";

export class Outbox {
  /** Oldest first: { message, expected }, where `expected` is null if it could not be foreseen. */
  entries;
  #name;
  #base = null;
  #forecast;

  constructor(terms) {
    this.#name = `outbox.${terms.round}`;
    const kept = [load(this.#name)].flat().filter((message) => Number.isInteger(message?.seq));
    this.entries = kept.map((message) => ({ message, expected: null }));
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
    this.#keep();
  }

  /** A connection opens with `state`. Returns whether play went on elsewhere meanwhile. */
  resume(state) {
    if (!this.entries.length) return this.reset(state);
    // Moves that the state seems to cover are resent too: only the server knows whose they were.
    this.#base ??= state;
    return false;
  }

  /** The oldest move is stored. Returns whether `state` shows that play also went on elsewhere. */
  confirm(state) {
    const { message, expected } = this.entries.shift();
    this.#keep();
    const foreseen = state.seq === message.seq && (!expected || state.key === expected.key);
    // A resent move is answered with the latest state, which the moves behind it may yet explain.
    this.#base = (this.entries.length && expected) || state;
    if (foreseen || this.entries.length) return false;
    this.#forecast.forget();
    return true;
  }

  /** Drop every move and take the server's word. Returns whether that changed the game. */
  reset(state) {
    const changed =
      this.#base !== null && (this.entries.length > 0 || state.seq !== this.#base.seq);
    if (changed) this.#forecast.forget();
    // With nothing of its own to drop, this tab leaves alone what another may have kept.
    if (this.entries.splice(0).length) this.#keep();
    this.#base = state;
    return changed;
  }

  #keep() {
    if (this.entries.length) save(this.#name, this.entries.map(({ message }) => message));
    else forget(this.#name);
  }
}
