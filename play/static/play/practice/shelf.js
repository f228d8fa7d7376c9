// The games that a link interrupted, the latest first. None is ever thrown away.

import { load, save } from "../table/storage.js";
import { Game } from "./game.js";

const NAME = "practice.shelved";

// The first release kept one game here, not a list.
export const shelved = () => [load(NAME)].flat().map(Game.restore).filter(Boolean);

export function shelve(game) {
  save(NAME, [game, ...shelved()]);
}

/** Take the latest game. `inExchange`, if any, goes to the back, so that each gets its turn. */
export function unshelve(inExchange) {
  const [latest, ...rest] = shelved();
  if (latest) save(NAME, inExchange ? [...rest, inExchange] : rest);
  return latest;
}
