// PySolFC's deal numbers, as in golfengine/deals.py. They overflow a Number, so they are strings.

import { RANKS } from "./cards.js";
import { twister } from "./twister.js";

export const FIRST_TWISTER_DEAL = 32000n;
export const COLUMNS = 7;
export const DEPTH = 5;
export const STOCK = 16;

// Short enough to read out to a friend; practice has no stock to keep secret.
const RANDOM_DEALS = 999_999;

/** The columns (buried card first), the waste and the stock (next card first) of a deal. */
export function deal(number) {
  const deck = shuffledDeck(BigInt(number));
  const dealt = deck.splice(0, COLUMNS * DEPTH);
  const columns = Array.from({ length: COLUMNS }, (_, column) =>
    dealt.filter((_, i) => i % COLUMNS === column),
  );
  return { columns, waste: deck[0], stock: deck.slice(1) };
}

/** `deals`, filled up to `count` with different random ones. */
export function withRandomDeals(deals, count) {
  const all = new Set(deals);
  while (all.size < count) all.add(String(1 + Math.floor(Math.random() * RANDOM_DEALS)));
  return [...all];
}

function shuffledDeck(number) {
  const early = number < FIRST_TWISTER_DEAL;
  const deck = early
    ? [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit))
    : [..."CSHD"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const pickBelow = early ? congruential(Number(number)) : scaled(twister(number));
  for (let i = deck.length - 1; i > 0; i--) {
    const j = pickBelow(i + 1);
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  return deck.reverse();
}

function congruential(state) {
  return (limit) => {
    state = (state * 214013 + 2531011) % 2 ** 31;
    return (state >> 16) % limit;
  };
}

function scaled(random) {
  return (limit) => Math.floor(random() * limit);
}
