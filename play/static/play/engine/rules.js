// The rules, over what a player can see. A position is { columns, waste, stock, run }, where
// `stock` is only a count, so the same code serves a hand whose stock the server keeps.

import { gettext } from "../../common/i18n.js";
import { ACE, KING, rank, spoken } from "./cards.js";

export const RULE_SETS = ["strict", "queens", "wrap"];

/** A move that is not allowed, with the code and the sentence that golfengine gives. */
export class Refusal extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export function fits(card, waste, rules) {
  if (rank(waste) === KING && rules === "strict") return false;
  const gap = Math.abs(rank(card) - rank(waste));
  return gap === 1 || (gap === KING - ACE && rules === "wrap");
}

export const cardsLeft = ({ columns }) => columns.reduce((sum, cards) => sum + cards.length, 0);

// Subtracted from zero because -0 would print as "-0" in a locale format.
export const score = (position) => cardsLeft(position) || 0 - position.stock;

/** The columns, numbered from 1, whose end card can be played. */
export const fitting = ({ columns, waste }, rules) =>
  columns.flatMap((cards, i) => (cards.length && fits(cards.at(-1), waste, rules) ? [i + 1] : []));

export const isOver = (position, rules) =>
  !cardsLeft(position) || !(position.stock || fitting(position, rules).length);

/** The position after playing a column, numbered from 1. */
export function play(position, column, rules) {
  requireLive(position, rules);
  const card = position.columns[column - 1].at(-1);
  if (!card) throw new Refusal("empty_column", gettext("Column %(column)s is empty.", { column }));
  if (!fits(card, position.waste, rules)) {
    throw new Refusal("not_adjacent", whyNot(card, position.waste, rules));
  }
  const columns = position.columns.map((cards, i) =>
    i === column - 1 ? cards.slice(0, -1) : cards,
  );
  return { columns, waste: card, stock: position.stock, run: position.run + 1 };
}

/** The position after `card` is turned from the stock. */
export function draw(position, card, rules) {
  requireStock(position, rules);
  return { columns: position.columns, waste: card, stock: position.stock - 1, run: 0 };
}

export function requireStock(position, rules) {
  requireLive(position, rules);
  if (!position.stock) {
    const message = gettext("The stock is empty, but a card on the table still fits.");
    throw new Refusal("empty_stock", message);
  }
}

function requireLive(position, rules) {
  if (!isOver(position, rules)) return;
  const why = cardsLeft(position)
    ? gettext("This hand is over: the stock is empty and nothing fits.")
    : gettext("This hand is over: the table is clear.");
  throw new Refusal("hand_over", why);
}

function whyNot(card, waste, rules) {
  if (rules === "strict" && rank(waste) === KING)
    return gettext("Nothing goes on a King under strict rules.");
  const ranks = { card: spoken(card), waste: spoken(waste) };
  if (Math.abs(rank(card) - rank(waste)) !== KING - ACE)
    return capitalised(gettext("%(card)s does not go on %(waste)s.", ranks));
  if (rules === "strict")
    return capitalised(gettext("%(card)s does not go on %(waste)s under strict rules.", ranks));
  return capitalised(gettext("%(card)s does not go on %(waste)s under queens rules.", ranks));
}

export const capitalised = (sentence) => sentence[0].toUpperCase() + sentence.slice(1);
