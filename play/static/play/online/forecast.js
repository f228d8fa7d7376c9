// What the server will answer, worked out here so that a move need not wait for it.

import { gettext } from "../../common/i18n.js";
import { STOCK } from "../engine/deals.js";
import { Refusal, isOver, play, requireStock, score } from "../engine/rules.js";

export class Forecast {
  // The states that undo and redo lead to, as far as this tab has seen them.
  #earlier = [];
  #later = [];

  constructor({ rules, undo }) {
    this.rules = rules;
    this.undo = undo;
  }

  forget() {
    this.#earlier = [];
    this.#later = [];
  }

  /** The state after an action, or null where only the server knows it. Throws a Refusal. */
  after(state, action, column) {
    const next = this.#next(state, action, column);
    return next && { ...next, seq: state.seq + 1 };
  }

  #next(state, action, column) {
    switch (action) {
      case "play": {
        const next = this.#played(state, column);
        this.#branch(state);
        return next;
      }
      case "draw":
        requireStock(state, this.rules);
        this.#branch(state);
        return null;
      case "undo": {
        if (!state.can_undo) throw new Refusal("cannot_undo", this.#whyNoUndo(state));
        this.#later.push(state);
        const earlier = this.#earlier.pop();
        return earlier ? { ...earlier, can_redo: true } : null;
      }
      case "redo":
        if (!state.can_redo) throw new Refusal("cannot_redo", gettext("There is nothing to redo."));
        this.#earlier.push(state);
        return this.#later.pop() ?? null;
      default:
        this.forget();
        return null;
    }
  }

  #branch(state) {
    this.#earlier.push(state);
    this.#later = [];
  }

  #played(state, column) {
    const position = play(state, column, this.rules);
    const heights = position.columns.map((cards) => cards.length).join("");
    return {
      ...state,
      ...position,
      score: score(position),
      over: isOver(position, this.rules),
      can_undo: this.undo !== "none",
      can_redo: false,
      key: `${state.hole}:${heights}:${position.waste}:${position.stock}`,
    };
  }

  #whyNoUndo({ stock }) {
    if (this.undo === "none") return gettext("This round has no undo.");
    return stock === STOCK
      ? gettext("There is nothing to undo.")
      : gettext("A stock turn cannot be undone in this round.");
  }
}
