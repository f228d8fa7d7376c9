// Each person's colour and mark, as common/people.py gives them.

import { el } from "./dom.js";

const COLOURS = 11;
const SHAPES = 12;

/** In place of a player's id. */
export const COMPUTER = "computer";

export function badge(playerId) {
  if (playerId === COMPUTER) return el("span", { class: "badge computer", "aria-hidden": "true" });
  const number = playerId < 0 ? 66 - 5 * playerId : (playerId ?? 0);
  return el("span", { class: "badge", "data-colour": number % COLOURS, "data-shape": number % SHAPES, "aria-hidden": "true" });
}
