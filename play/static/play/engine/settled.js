// Endings in which nothing is left to decide, so that the table can play them out when asked.

import { RANKS } from "./cards.js";
import { longestRun } from "./hint.js";
import { cardsLeft, fitting, isOver, play } from "./rules.js";

const DECK = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
// This is asked after every move, and a search of a full table would be felt on a slow phone.
const MOST_SEARCHED = 12;

/**
 * The next move of such an ending: a column, or "draw". Otherwise null.
 * `isOut(card)` says whether the player has seen that a card is not in the stock.
 */
export function settledMove(position, rules, { hints, isOut }) {
  if (isOver(position, rules)) return null;
  const [column] = fitting(position, rules);
  // Down one column, no card is ever worth holding back.
  if (position.columns.filter((cards) => cards.length).length === 1) return column ?? "draw";
  if (isForced(position, rules)) return column;
  if (hints && cardsLeft(position) <= MOST_SEARCHED) {
    const run = longestRun(position, rules);
    if (run.length === cardsLeft(position)) return run[0].column;
  }
  // Said only after a turn, or it would be a hint to take the last card back.
  if (column || position.run) return null;
  const helps = (waste) => !isOut(waste) && fitting({ ...position, waste }, rules).length;
  return DECK.some(helps) ? null : "draw";
}

function isForced(position, rules) {
  if (position.stock) return false;
  const [column, ...others] = fitting(position, rules);
  return !column || (!others.length && isForced(play(position, column, rules), rules));
}
