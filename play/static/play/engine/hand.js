// One hole whose stock this device knows, with free undo. Every action gives a new Hand.

import { gettext } from "../../common/i18n.js";
import { deal } from "./deals.js";
import { Refusal, draw, isOver, play, score } from "./rules.js";

export class Hand {
  static deal(number, rules) {
    const { columns, waste, stock } = deal(number);
    return new Hand(rules, stock, [{ columns, waste, stock: stock.length, run: 0 }], "", "");
  }

  /** `line` holds the moves that stand and `undone` those that redo would replay, next first. */
  constructor(rules, stock, positions, line, undone) {
    Object.assign(this, { rules, stock, positions, line, undone });
  }

  get position() {
    return this.positions.at(-1);
  }

  get score() {
    return score(this.position);
  }

  get over() {
    return isOver(this.position, this.rules);
  }

  /** The hand after a string of actions: 1 to 7 play, d turns the stock, u undoes, r redoes. */
  after(actions) {
    return [...actions].reduce((hand, action) => hand.#act(action), this);
  }

  #act(action) {
    if (action === "u") return this.#undo();
    if (action !== "r") return this.#move(action, "");
    if (!this.undone) throw new Refusal("cannot_redo", gettext("There is nothing to redo."));
    return this.#move(this.undone[0], this.undone.slice(1));
  }

  #undo() {
    const { rules, stock, positions, line, undone } = this;
    if (!line) throw new Refusal("cannot_undo", gettext("There is nothing to undo."));
    return new Hand(rules, stock, positions.slice(0, -1), line.slice(0, -1), line.at(-1) + undone);
  }

  #move(move, undone) {
    const { rules, stock, position } = this;
    if (!/^[1-7d]$/.test(move))
      throw new Refusal("bad_input", gettext("“%(move)s” is not a move.", { move }));
    const next =
      move === "d"
        ? draw(position, stock.at(-position.stock), rules)
        : play(position, Number(move), rules);
    return new Hand(rules, stock, [...this.positions, next], this.line + move, undone);
  }
}
