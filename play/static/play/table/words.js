// What the table says about a position.

import { gettext, ngettext, pgettext } from "../../common/i18n.js";
import { HOLE_PAR, HOLES, sum, toPar } from "../../common/scorecard.js";
import { cardName, rankName } from "../engine/cards.js";
import { cardsLeft, score } from "../engine/rules.js";

export const RULE_NAMES = {
  strict: pgettext("rule set", "Strict"),
  queens: pgettext("rule set", "Queens"),
  wrap: pgettext("rule set", "Wrap"),
};

export const RULE_REMINDERS = {
  strict: gettext("Strict rules: nothing goes on a King."),
  queens: gettext("Queens rules: a Queen goes on a King."),
  wrap: gettext("Wrap rules: Kings and Aces go on each other."),
};

/** Whole sentences, one after another, leaving out any that is false. */
export const sentences = (...all) => all.filter(Boolean).join(" ");

export function describeDeal({ columns, waste, stock }) {
  const empty = pgettext("a column with no cards", "empty");
  const ends = columns.map((cards) => (cards.length ? rankName(cards.at(-1)) : empty));
  return sentences(
    gettext("Top card: %(card)s.", { card: cardName(waste) }),
    gettext("End cards: %(ranks)s.", { ranks: ends.join(", ") }),
    ngettext("Stock: %(count)s left.", "Stock: %(count)s left.", stock),
  );
}

/** The step from one position to the next, for someone who cannot see it. */
export function describeChange(before, after) {
  const played = cardsLeft(before) - cardsLeft(after);
  const turned = before.stock - after.stock;
  const card = cardName(after.waste);
  const scoreNow = gettext("Score %(score)s.", { score: score(after) });
  if (played === 0 && turned === 1) {
    const left = ngettext("%(count)s left.", "%(count)s left.", after.stock);
    return sentences(gettext("Turned %(card)s.", { card }), left);
  }
  if (played === 1 && turned === 0) {
    const next = after.columns.find((cards, i) => cards.length < before.columns[i].length).at(-1);
    return sentences(
      gettext("Played %(card)s.", { card }),
      next ? gettext("Uncovered %(card)s.", { card: cardName(next) }) : gettext("Column cleared."),
      after.run > 1 && ngettext("%(count)s in a row.", "%(count)s in a row.", after.run),
      scoreNow,
    );
  }
  if (played + turned !== -1) return describeDeal(after);
  return sentences(
    gettext("Took back %(card)s.", { card: cardName(before.waste) }),
    gettext("Top card: %(card)s.", { card }),
    scoreNow,
  );
}

export function describeHint(run) {
  if (!run.length) return gettext("Nothing fits. Turn the stock.");
  const [{ card, column }] = run;
  if (run.length === 1)
    return gettext("Play column %(column)s: %(card)s.", { card: cardName(card), column });
  const ranks = run.map((step) => rankName(step.card)).join(", ");
  return ngettext(
    "%(count)s in a row, from column %(column)s: %(ranks)s.",
    "%(count)s in a row, from column %(column)s: %(ranks)s.",
    run.length,
    { count: run.length, column, ranks },
  );
}

/** The headline and the sentence for a hand that has ended. */
export function describeResult(position) {
  const left = cardsLeft(position);
  if (left) {
    return {
      title: ngettext("%(count)s card left", "%(count)s cards left", left),
      text: gettext("Nothing more fits."),
    };
  }
  const spare = ngettext(
    "With %(count)s card still in the stock.",
    "With %(count)s cards still in the stock.",
    position.stock,
  );
  const text = position.stock ? spare : gettext("With no stock to spare.");
  return { title: gettext("Table cleared!"), text };
}

export function describeScore(score) {
  const values = { score, gap: Math.abs(score - HOLE_PAR) };
  if (score === HOLE_PAR) return gettext("You score 5, which is par: the target for a hole.");
  return score < HOLE_PAR
    ? gettext("You score %(score)s, which is %(gap)s better than par, the target of 5.", values)
    : gettext("You score %(score)s, which is %(gap)s more than par, the target of 5.", values);
}

export function describeRound(scores) {
  const over = toPar(scores);
  const values = { total: sum(scores), gap: Math.abs(over) };
  if (scores.length < HOLES) return gettext("%(total)s for the three holes. Par, the target, is 15.", values);
  if (!over) return gettext("45 for the nine holes, which is par: the target for a round.");
  return over < 0
    ? gettext("%(total)s for the nine holes: %(gap)s better than par, the target of 45.", values)
    : gettext("%(total)s for the nine holes: %(gap)s more than par, the target of 45.", values);
}

export const describeNextHole = (hole, score) =>
  gettext("Hole %(hole)s scored %(score)s. On to hole %(next)s.", { hole, score, next: hole + 1 });

export const moveOnLabel = (lastHole) =>
  lastHole ? gettext("Finish the round") : gettext("Next hole");
