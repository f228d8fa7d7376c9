// The paper slip that comes up when a hole or a round ends. It is not modal: undo still works.

import { el } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { HOLE_PAR, mark, scorecard, sum, toPar } from "../../common/scorecard.js";
import { score } from "../engine/rules.js";
import { byId, shield } from "./dialogs.js";
import { describeResult, describeRound, describeScore, sentences } from "./words.js";

const SETTLE_MS = 450;

/**
 * A slip is { title, text, praise, figure, scores, actions }. An action is { label } with `run` or
 * `href`, and the first is the obvious one.
 */
export function holeSlip(
  position,
  earlierScores,
  actions,
  { title, text } = describeResult(position),
) {
  const strokes = score(position);
  return {
    title,
    text: sentences(text, describeScore(strokes)),
    praise: praiseFor(strokes - HOLE_PAR),
    figure: mark(strokes),
    scores: earlierScores && [...earlierScores, strokes],
    actions,
  };
}

export function roundSlip(scores, actions) {
  const over = toPar(scores);
  return {
    title: gettext("Round finished"),
    text: describeRound(scores),
    praise: praiseFor(over),
    figure: el("span", { class: over < 0 ? "total under-par" : "total" }, `${sum(scores)}`),
    scores,
    actions,
  };
}

function praiseFor(overPar) {
  if (overPar > 0) return null;
  return overPar ? gettext("Beautifully played") : gettext("Right on target");
}

export class Result {
  /** For what others add to a slip. Changing it does not bring the slip up afresh. */
  aside = el("div", { class: "result-aside", hidden: true });
  #node = byId("result");
  #drawn = null;
  #shownAt = 0;

  constructor() {
    // One Space too many on the last of the stock must not dismiss the slip unread.
    this.#node.addEventListener("keydown", (event) => {
      if (event.key === " " && event.timeStamp - this.#shownAt < SETTLE_MS) event.preventDefault();
    });
  }

  get hasFocus() {
    return this.#node.contains(document.activeElement);
  }

  /** Show a slip, or with null take it away. Returns whether anything changed. */
  show(slip) {
    const drawn = slip && JSON.stringify([slip.title, slip.text, slip.scores, slip.actions]);
    if (drawn === this.#drawn) return false;
    this.#drawn = drawn;
    this.#node.hidden = !slip;
    this.#node.parentElement.classList.toggle("ended", Boolean(slip));
    this.#node.replaceChildren(...(slip ? contents(slip, this.aside) : []));
    if (slip) {
      this.#shownAt = performance.now();
      shield(this.#node);
      this.#node.querySelector(".primary").focus({ preventScroll: true });
    }
    return true;
  }
}

function contents({ title, text, praise, figure, scores, actions }, aside) {
  const words = el("div", {}, el("h2", { id: "result-title" }, title), el("p", {}, text));
  return [
    praise ? el("p", { class: "praise" }, praise) : "",
    el(
      "div",
      { class: "result-head" },
      words,
      figure && el("div", { "aria-hidden": "true" }, figure),
    ),
    scores ? scorecard(scores, scores.length) : "",
    aside,
    el("div", { class: "actions" }, actions.map(control)),
  ];
}

function control({ label, run, href }, index) {
  const style = index ? "button" : "button primary";
  if (href) return el("a", { class: style, href }, label);
  const button = el("button", { class: style, type: "button" }, label);
  button.addEventListener("click", () => {
    shield(button);
    run();
  });
  return button;
}
