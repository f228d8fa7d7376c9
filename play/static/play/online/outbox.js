// The moves that the player has made and the server has yet to confirm. They are kept on the
// device too, under their tab's mark, so that leaving the page loses none: any tab of the round
// that has nothing of its own to send takes them over.

import { forget, load, save } from "../table/storage.js";
import { Forecast } from "./forecast.js";

export class Outbox {
  /** Oldest first: { message, expected }, where `expected` is null if it could not be foreseen. */
  entries = [];
  #tab = Math.random().toString(36).slice(2);
  #name;
  #base = null;
  #forecast;

  constructor(terms) {
    this.#name = `outbox.${terms.round}`;
    this.#forecast = new Forecast(terms);
    this.#takeOver();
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
    const { message, expected, unseen } = this.entries.shift();
    this.#keep();
    const foreseen = state.seq === message.seq && (!expected || state.key === expected.key);
    // A resent move is answered with the latest state, which the moves behind it may yet explain.
    this.#base = (this.entries.length && expected) || state;
    const movedOn = unseen || !(foreseen || this.entries.length);
    if (movedOn) this.#forecast.forget();
    this.#takeOver();
    return movedOn;
  }

  /** Drop every move and take the server's word. Returns whether that changed the game. */
  reset(state) {
    const changed =
      this.#base !== null && (this.entries.length > 0 || state.seq !== this.#base.seq);
    if (changed) this.#forecast.forget();
    if (this.entries.splice(0).length) this.#keep();
    this.#base = state;
    this.#takeOver();
    return changed;
  }

  #takeOver() {
    const [first, ...rest] = this.entries.length ? [] : this.#stored();
    if (!first) return;
    const theirs = [first, ...rest.filter(({ tab }) => tab === first.tab)];
    const unseen = this.#base !== null;
    this.entries = theirs.map(({ seq, action, column, key }) => ({ message: { seq, action, column, key }, expected: null, unseen }));
    this.#keep(first.tab);
  }

  #stored() {
    return [load(this.#name)].flat().filter((message) => Number.isInteger(message?.seq));
  }

  /** Store this tab's moves in place of its earlier ones, and of those of `replaced`. */
  #keep(...replaced) {
    const all = this.#stored().filter(({ tab }) => ![this.#tab, ...replaced].includes(tab));
    all.push(...this.entries.map(({ message }) => ({ ...message, tab: this.#tab })));
    if (all.length) save(this.#name, all);
    else forget(this.#name);
  }
}
