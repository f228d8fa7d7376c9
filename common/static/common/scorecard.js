import { el, pageData } from "./dom.js";
import { gettext, pgettext } from "./i18n.js";

export const HOLES = 9;
export const HOLE_PAR = 5;
/** The length of the round on this page's card table. */
export const holesHere = () => (document.getElementById("config") && pageData().holes) || HOLES;

const LEVEL = pgettext("level with par, in one or two letters", "E");
const BANDS = [[10, "double-square"], [7, "square"], [4, "plain"], [1, "circle"]];

export const sum = (scores) => scores.reduce((total, score) => total + score, 0);
export const toPar = (scores) => sum(scores) - HOLE_PAR * scores.length;
export const parText = (over) => (over === 0 ? LEVEL : over > 0 ? `+${over}` : `${over}`);
export const markName = (score) => BANDS.find(([floor]) => score >= floor)?.[1] ?? "double-circle";

/** One hole's score in its circle or square. */
export function mark(score) {
  return el("span", { class: `mark ${markName(score)}` }, `${score}`);
}

/** The paper scorecard for the holes finished so far; `current` is a hole number to point out. */
export function scorecard(scores, current = null, length = holesHere()) {
  const holes = Array.from({ length }, (_, index) => index + 1);
  const head = (hole) => el("th", { scope: "col", class: hole === current && "current" }, `${hole}`);
  const cell = (hole) => el("td", {}, hole <= scores.length && mark(scores[hole - 1]));
  return el(
    "table",
    { class: "scorecard", "aria-label": gettext("Scorecard") },
    el("thead", {}, el("tr", {}, holes.map(head), el("th", { scope: "col" }, gettext("Total")))),
    el("tbody", {}, el("tr", {}, holes.map(cell), el("td", {}, scores.length > 0 && `${sum(scores)}`))),
  );
}
