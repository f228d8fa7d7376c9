// One stored hole, to step through on the same table.

import { pageData } from "../common/dom.js";
import { gettext, pgettext } from "../common/i18n.js";
import { cardName } from "./engine/cards.js";
import { Hand } from "./engine/hand.js";
import { byId, openDialog } from "./table/dialogs.js";
import { Frame } from "./table/frame.js";
import { bindKeys } from "./table/keys.js";
import { say } from "./table/voice.js";
import { RULE_REMINDERS } from "./table/words.js";

const STEP_MS = 700;
const ASK_AGAIN_MS = 1500;

// `stock` holds null for each card that was never turned, and `deal` is null while it is sealed.
const config = pageData();
const { deal, rules, columns, waste, stock, actions, start = 0, note } = config;
// By move: what each cost, in words, and the numbers of the mistakes.
let { verdicts = [], mistakes = [] } = config;
const slider = byId("slider");
const withUndos = byId("with-undos");
const refuse = () => say(gettext("This is a replay. “Try it from here” lets you play on."));
const frame = new Frame({ play: refuse, draw: refuse });

// A step is a hand and the action that led to it: every one as played, or only those that stood.
const asPlayed = stepsOf(actions);
const stood = asPlayed.at(-1).hand.line;
const standing = stepsOf(stood);
let steps = standing;
let at = 0;
let timer = null;

byId("undos").hidden = asPlayed.length === standing.length;
withUndos.addEventListener("change", switchSteps);
slider.addEventListener("input", () => seek(slider.valueAsNumber));
const back = () => seek(at - 1);
const forward = () => seek(at + 1);
const first = () => seek(0);
const last = () => seek(Infinity);
for (const [id, run] of Object.entries({ first, back, toggle, forward, last }))
  byId(id).addEventListener("click", run);
// Once the focus is on a card the arrows read the table, as they do in play.
const arrow = (dx, step) => () =>
  document.activeElement.closest(".spots") ? frame.table.moveFocus(dx, 0) : step();
bindKeys({
  ArrowLeft: arrow(-1, back),
  ArrowRight: arrow(1, forward),
  ArrowUp: () => frame.table.moveFocus(0, -1),
  ArrowDown: () => frame.table.moveFocus(0, 1),
  Home: first,
  End: last,
  Space: toggle,
  "?": () => openDialog("keys"),
});
byId("mistake").addEventListener("click", nextMistake);
byId("try").hidden = !deal;
show(start);
if (config.waiting) setTimeout(askAgain, ASK_AGAIN_MS);

async function askAgain() {
  let fresh = config;
  try {
    const response = await fetch(location.href);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    fresh = JSON.parse(page.getElementById("config").textContent);
  } catch {
    // Offline for now: the next try may get through.
  }
  if (fresh.waiting) return setTimeout(askAgain, ASK_AGAIN_MS);
  ({ verdicts = [], mistakes = [] } = fresh);
  show(at);
}

function nextMistake() {
  // Picking up is the move after the last, so at the end it has been seen too.
  const made = steps[at].hand.line.length;
  const move = (made < stood.length && mistakes.find((number) => number > made)) || mistakes[0];
  withUndos.checked = false;
  steps = standing;
  seek(move);
}

function stepsOf(log) {
  const position = { columns, waste, stock: stock.length, run: 0 };
  const all = [{ hand: new Hand(rules, stock, [position], "", ""), action: null }];
  for (const action of log) all.push({ hand: all.at(-1).hand.after(action), action });
  return all;
}

// Stay at the same moment of the hand, or the last one before it that both lists have.
function switchSteps() {
  const { line } = steps[at].hand;
  steps = withUndos.checked ? asPlayed : standing;
  const same = at && steps.findLastIndex(({ hand }) => hand.line === line);
  seek(same >= 0 ? same : steps.findLastIndex(({ hand }) => line.startsWith(hand.line)));
}

function seek(index) {
  setPlaying(false);
  show(index);
}

function toggle() {
  if (timer) return setPlaying(false);
  setPlaying(true);
  show(at === steps.length - 1 ? 0 : at + 1);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(() => show(at + 1), STEP_MS) : null;
  byId("toggle").classList.toggle("playing", playing);
  byId("toggle-label").textContent = playing ? gettext("Pause") : pgettext("start a replay", "Play");
}

function show(index) {
  const end = steps.length - 1;
  at = Math.max(0, Math.min(index, end));
  if (at === end) setPlaying(false);
  const { hand } = steps[at];
  frame.show(config, hand.position, rules);
  if (note && at === start) say(note);

  // Moves are numbered along the line that stood, as in the review, whatever was undone.
  const move = hand.line.length;
  const stands = stood.startsWith(hand.line);
  const progress = stands
    ? gettext("Move %(move)s of %(moves)s", { move, moves: stood.length })
    : gettext("Move %(move)s, later undone", { move });
  const parts = [progress, deal && gettext("deal %(deal)s", { deal })];
  byId("subtitle").textContent = parts.filter(Boolean).join(" · ");
  const judged = stands && steps[at].action !== "u";
  const sentences = [caption(steps[at]), judged && verdicts[move - 1], at === end && verdicts[move]];
  byId("reminder").textContent = sentences.filter(Boolean).join(" ");
  byId("reminder").classList.toggle("mistake", judged && mistakes.includes(move));
  byId("mistake").hidden = !mistakes.length;
  Object.assign(slider, { max: end, value: at });
  slider.setAttribute("aria-valuetext", progress);
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", at === end);
  byId("try").href = `/practice/#${new URLSearchParams({ deal, rules, line: hand.line })}`;
}

function caption({ hand, action }) {
  if (!action) return RULE_REMINDERS[rules];
  const card = cardName(hand.position.waste);
  if (action === "d") return gettext("Turned %(card)s.", { card });
  if (action === "u") return gettext("Undo. Top card: %(card)s.", { card });
  if (action === "r") return gettext("Redo. Top card: %(card)s.", { card });
  return gettext("Played %(card)s.", { card });
}
