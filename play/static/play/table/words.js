// What the table says about a position.

import { cardName, rankName } from "../engine/cards.js";
import { cardsLeft, score } from "../engine/rules.js";

export const RULE_REMINDERS = {
  strict: "Strict rules: nothing goes on a King.",
  queens: "Queens rules: a Queen goes on a King.",
  wrap: "Wrap rules: Kings and Aces go on each other.",
};

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function describeDeal({ columns, waste, stock }) {
  const ends = columns.map((cards) => (cards.length ? rankName(cards.at(-1)) : "empty"));
  return `Waste: ${cardName(waste)}. End cards: ${ends.join(", ")}. Stock: ${stock} left.`;
}

/** The step from one position to the next, for someone who cannot see it. */
export function describeChange(before, after) {
  const played = cardsLeft(before) - cardsLeft(after);
  const turned = before.stock - after.stock;
  const waste = cardName(after.waste);
  if (played === 0 && turned === 1) return `Turned ${waste}. ${after.stock} left.`;
  if (played === 1 && turned === 0) {
    const next = after.columns.find((cards, i) => cards.length < before.columns[i].length).at(-1);
    const run = after.run > 1 ? ` Run of ${after.run}.` : "";
    const column = next ? `Uncovered ${cardName(next)}.` : "Column cleared.";
    return `Played ${waste}. ${column}${run} Score ${score(after)}.`;
  }
  if (played + turned === -1)
    return `Took back ${cardName(before.waste)}. Waste: ${waste}. Score ${score(after)}.`;
  return describeDeal(after);
}

export function describeHint(run) {
  if (!run.length) return "Nothing fits. Turn the stock.";
  const [{ card, column }] = run;
  if (run.length === 1) return `Play the ${cardName(card)}, in column ${column}.`;
  const ranks = run.map((step) => rankName(step.card)).join(", ");
  return `A run of ${run.length}, from column ${column}: ${ranks}.`;
}

/** The headline and the sentence for a hand that has ended. */
export function describeResult(position) {
  const left = cardsLeft(position);
  if (left) {
    const text = `Nothing fits the ${rankName(position.waste)}.`;
    return { title: `${count(left, "card")} left`, text };
  }
  const spare = position.stock
    ? `With ${count(position.stock, "card")} still in the stock.`
    : "With no stock to spare.";
  return { title: "Table cleared!", text: spare };
}
