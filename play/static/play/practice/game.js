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
      peeked: false,
      hand: Hand.deal(deals[0], rules).after(from ?? ""),
    });
  }

  /** The game that `toJSON` saved, or null for anything else. */
  static restore(saved) {
    try {
      const { version, id, rules, from, scores, line, undone, peeked = false } = saved;
      const deals = parseDeals(saved.deals.join(" "));
      const sound =
        version === VERSION && scores.length <= deals.length && scores.every(Number.isInteger);
      if (!sound) return null;
      const opening = Hand.deal(deals[Math.min(scores.length, deals.length - 1)], rules);
      const hand = opening.after(line + undone + "u".repeat(undone.length));
      return new Game({ ...Game.start(deals, rules, from), id, scores, hand, peeked });
    } catch {
      return null;
    }
  }

  /** `peeked` says that the player has seen some of this hole's stock ahead of time. */
  constructor({ id, deals, rules, from, scores, hand, peeked }) {
    Object.assign(this, { id, deals, rules, from, scores, hand, peeked });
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
    if (action !== "f") {
      const peeked = this.peeked || (action === "u" && this.hand.line.endsWith("d"));
      return new Game({ ...this, hand: this.hand.after(action), peeked });
    }
    const scores = [...this.scores, this.hand.score];
    const next = this.deals[scores.length];
    if (!next) return new Game({ ...this, scores });
    return new Game({ ...this, scores, hand: Hand.deal(next, this.rules), peeked: false });
  }

  /** The same game from its start. */
  again() {
    return new Game({ ...Game.start(this.deals, this.rules, this.from), peeked: true });
  }

  toJSON() {
    const { id, deals, rules, from, scores, hand, peeked } = this;
    return {
      version: VERSION,
      id,
      deals,
      rules,
      from,
      scores,
      line: hand.line,
      undone: hand.undone,
      peeked,
    };
  }
}
