import { fits } from "./rules.js";

/**
 * The longest run that the visible cards allow, as [{ column, card }] in playing order; empty when
 * nothing fits. It is given no stock, so it cannot give the stock away.
 */
export function longestRun({ columns, waste }, rules) {
  const heights = columns.map((cards) => cards.length);
  const known = new Map();

  function from(top) {
    const key = heights.join("") + top[0];
    if (known.has(key)) return known.get(key);
    let best = [];
    columns.forEach((cards, i) => {
      const card = cards[heights[i] - 1];
      if (!card || !fits(card, top, rules)) return;
      heights[i]--;
      const rest = from(card);
      heights[i]++;
      if (rest.length >= best.length) best = [{ column: i + 1, card }, ...rest];
    });
    known.set(key, best);
    return best;
  }

  return from(waste);
}
