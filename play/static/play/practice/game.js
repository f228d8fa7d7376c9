// A practice game of one hole or nine, and the form in which it is saved.

import { gettext } from "../../common/i18n.js";
import { Hand } from "../engine/hand.js";
import { parseDeals } from "../engine/numbers.js";
import { RULE_SETS, Refusal } from "../engine/rules.js";

const VERSION = 1;

export class Game {
  /** `from` is the line that a "try it from here" game starts after, and otherwise null. */
  static start(deals, rules, from = null) {
    if (!RULE_SETS.includes(rules)) {
      const typed = String(rules).slice(0, 20);
      const message = gettext("The rules are strict, queens or wrap, not “%(typed)s”.", { typed });
      throw new Refusal("bad_input", message);
    }
    const id = Math.random().toString(36).slice(2);
    return new Game({
      id,
      deals,
      rules,
      from,
      scores: [],
      hand: Hand.deal(deals[0], rules).after(from ?? ""),
    });
  }

  /** The game that `toJSON` saved, or null for anything else. */
  static restore(saved) {
    try {
      const { version, id, rules, from, scores, line, undone } = saved;
      const deals = parseDeals(saved.deals.join(" "));
      const sound =
        version === VERSION && scores.length <= deals.length && scores.every(Number.isInteger);
      if (!sound) return null;
      const opening = Hand.deal(deals[Math.min(scores.length, deals.length - 1)], rules);
      const hand = opening.after(line + undone + "u".repeat(undone.length));
      return new Game({ ...Game.start(deals, rules, from), id, scores, hand });
    } catch {
      return null;
    }
  }

  constructor({ id, deals, rules, from, scores, hand }) {
    Object.assign(this, { id, deals, rules, from, scores, hand });
  }

  get isRound() {
    return this.deals.length > 1;
  }

  get finished() {
    return this.scores.length === this.deals.length;
  }

  get hole() {
    return Math.min(this.scores.length + 1, this.deals.length);
  }

  /** A game taken up part-way may have been studied, so it stays out of the statistics. */
  get counts() {
    return this.from === null;
  }

  /** Whether leaving now would throw away the player's work. */
  get underWay() {
    if (this.finished || !this.counts) return false;
    return this.isRound
      ? Boolean(this.scores.length || this.hand.line)
      : Boolean(this.hand.line) && !this.hand.over;
  }

  /** The game after one of Hand's actions, or "f", which finishes the hole. */
  after(action) {
    if (this.finished) throw new Refusal("finished", gettext("This game is finished."));
    if (action !== "f") return new Game({ ...this, hand: this.hand.after(action) });
    const scores = [...this.scores, this.hand.score];
    const next = this.deals[scores.length];
    return new Game({ ...this, scores, hand: next ? Hand.deal(next, this.rules) : this.hand });
  }

  toJSON() {
    const { id, deals, rules, from, scores, hand } = this;
    return {
      version: VERSION,
      id,
      deals,
      rules,
      from,
      scores,
      line: hand.line,
      undone: hand.undone,
    };
  }
}
