// Each person's colour and mark, as common/people.py gives them.

import { el } from "./dom.js";

const COLOURS = 11;
const SHAPES = 12;

export function badge(playerId) {
  const number = Math.abs(playerId ?? 0);
  return el("span", { class: "badge", "data-colour": number % COLOURS, "data-shape": number % SHAPES, "aria-hidden": "true" });
}
