// A newcomer's first hole, a step at a time. The step is read from the position, so it survives
// an undo or a reload. It tells only the rules: never which of two cards is the better.

import { setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { RANKS, rankName, spoken } from "../engine/cards.js";
import { COLUMNS, DEPTH, STOCK } from "../engine/deals.js";
import { cardsLeft, fits, fitting, isOver } from "../engine/rules.js";
import { byId } from "./dialogs.js";
import { load, save } from "./storage.js";

// How many cards have been played when each step begins.
const SCORE_FROM = 3;
const PAR_FROM = 5;
const LEARNT_FROM = 7;

export class Lesson {
  active;
  #node = byId("lesson");
  #game = this.#node.parentElement;
  #hints;
  #from;

  /**
   * Without `hints` it says what would fit, and leaves the looking to the player. `from` is where
   * a hole starts that is not a whole deal.
   */
  constructor(hints, { active = load("introduced") !== true, from = null } = {}) {
    this.active = active;
    this.#hints = hints;
    this.#from = from ? { cards: cardsLeft(from), stock: from.stock } : { cards: COLUMNS * DEPTH, stock: STOCK };
  }

  show({ position, rules, slip }) {
    if (!this.active) return;
    const played = this.#from.cards - cardsLeft(position);
    const turned = position.stock < this.#from.stock;
    if ((turned && played >= LEARNT_FROM) || isOver(position, rules)) {
      this.active = false;
      save("introduced", true);
    }
    const [step, text] = this.active && !slip ? this.#step(position, rules, played, turned) : [];
    this.#node.hidden = !step;
    setText(this.#node, text ?? "");
    // The stylesheet points at whatever the step is about.
    if (!step) delete this.#game.dataset.lesson;
    else if (step !== this.#game.dataset.lesson) this.#game.dataset.lesson = step;
  }

  #step(position, rules, played, turned) {
    const { waste, run } = position;
    const wanted = [...RANKS].filter((rank) => fits(rank, waste, rules)).map(rankName);
    if (!wanted.length || (this.#hints && !fitting(position, rules).length))
      return ["stock", gettext("Nothing fits. Tap the stock, the face-down pile, for a new top card.")];
    if (!this.#hints && (played < SCORE_FROM || !turned) && position.stock) return ["look", look(wanted)];
    if (played >= PAR_FROM)
      return ["par", gettext("That is the whole game. One deal is a “hole”: try to leave 5 cards or fewer.")];
    if (played >= SCORE_FROM)
      return ["score", gettext("Each card you play takes one off your score. The lowest score wins.")];
    const values = { card: spoken(waste) };
    return run
      ? ["play", gettext("Good. Now the top card is %(card)s. Keep going, up or down.", values)]
      : ["play", gettext("The top card is %(card)s. Tap a marked card: one higher or one lower, in any suit.", values)];
  }
}

function look([one, other]) {
  return other
    ? gettext("One higher or one lower fits: tap a column that ends in %(one)s or %(other)s. None? Tap the face-down pile.", { one, other })
    : gettext("One higher or one lower fits: tap a column that ends in %(one)s. None? Tap the face-down pile.", { one });
}
