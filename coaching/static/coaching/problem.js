// A position on the real table. The first move is the answer, which the server judges. The page
// that comes back holds the stock, so that the position can be played out.

import { el, pageData } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { Hand } from "../play/engine/hand.js";
import { Refusal, cardsLeft } from "../play/engine/rules.js";
import { byId } from "../play/table/dialogs.js";
import { Lesson } from "../play/table/lesson.js";
import { holeSlip } from "../play/table/result.js";
import { Screen } from "../play/table/screen.js";
import "./playing-card.js";

const LETTERS = { draw: "d", undo: "u", redo: "r" };

// `run` is the best plays up to the next turn. `stock` holds null for a card that is kept back.
const { rules, columns, waste, stock, run, onward, guided = false } = pageData();
const start = new Hand(rules, stock, [{ columns, waste, stock: stock.length, run: 0 }], "", "");
const form = byId("answer");
const lesson = new Lesson(true, { active: guided, from: start.position });
const screen = new Screen({ act, lesson });
let answered = false;
let hand;

show(start);
addEventListener("pageshow", () => (answered = false));

function act(action, column) {
  const move = LETTERS[action] ?? String(column);
  const next = hand.after(move);
  if (form) return answer(move);
  if (!next.position.waste)
    throw new Refusal("sealed", gettext("The stock stays face down until this course closes."));
  screen.table.launch(column, () => show(next));
}

function answer(move) {
  if (answered) return;
  answered = true;
  form.elements.move.value = move;
  // iOS 15 has no requestSubmit(), and submit() would tell no listener.
  form.appendChild(el("button", { hidden: true })).click();
}

function show(next) {
  hand = next;
  const { position, line, undone } = hand;
  const again = { label: gettext("Try again"), run: () => show(start) };
  const slip = hand.over ? holeSlip(position, null, [onward, again]) : null;
  screen.show({ hand: start, position, rules, canUndo: Boolean(line), canRedo: Boolean(undone), slip });
  if (run !== undefined) pointOut(run.startsWith(line) ? run.slice(line.length) : null);
  strikeOff(stock.slice(0, stock.length - position.stock));
}

function pointOut(plays) {
  const cards = [...(plays ?? "")].map((_, n) => hand.after(plays.slice(0, n + 1)).position.waste);
  screen.table.hint({ cards, stock: plays === "" && hand.position.stock > 0 && cardsLeft(hand.position) > 0 });
}

function strikeOff(turned) {
  const ranks = turned.map(([rank]) => rank);
  for (const node of document.querySelectorAll(".unturned [data-rank]")) {
    const at = ranks.indexOf(node.dataset.rank);
    node.hidden = at >= 0;
    if (at >= 0) ranks.splice(at, 1);
  }
}
