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

const { deal, rules, actions, start, note } = pageData();
const slider = byId("slider");
const withUndos = byId("with-undos");
const refuse = () => say(gettext("This is a replay. “Try it from here” lets you play on."));
const frame = new Frame({ play: refuse, draw: refuse });

// A step is a hand and the action that led to it: every one as played, or only those that stood.
const asPlayed = stepsOf(actions);
const standing = stepsOf(asPlayed.at(-1).hand.line);
let steps = asPlayed;
let at = 0;
let timer = null;

byId("undos").hidden = asPlayed.length === standing.length;
withUndos.checked = true;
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
show(start);

function stepsOf(log) {
  const all = [{ hand: Hand.deal(deal, rules), action: null }];
  for (const action of log) all.push({ hand: all.at(-1).hand.after(action), action });
  return all;
}

// Stay at the same moment of the hand, or the last one before it that both lists have.
function switchSteps() {
  const { line } = steps[at].hand;
  steps = withUndos.checked ? asPlayed : standing;
  const same = steps.findLastIndex(({ hand }) => hand.line === line);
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
  frame.show(deal, hand.position, rules);
  if (note && steps === asPlayed && at === start) say(note);

  const progress = gettext("Move %(move)s of %(moves)s", { move: at, moves: end });
  byId("subtitle").textContent = `${progress} · ${gettext("deal %(deal)s", { deal })}`;
  byId("reminder").textContent = caption(steps[at]);
  Object.assign(slider, { max: end, value: at });
  slider.setAttribute("aria-valuetext", progress);
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", at === end);
  byId("try").href = `/practice/#${new URLSearchParams({ deal, rules, line: hand.line })}`;
}

function caption({ hand, action }) {
  if (!action) return RULE_REMINDERS[rules];
  const card = cardName(hand.position.waste);
  if (action === "d") return gettext("Turned the %(card)s.", { card });
  if (action === "u") return gettext("Undo: back to the %(card)s.", { card });
  if (action === "r") return gettext("Redo: the %(card)s.", { card });
  return gettext("Played the %(card)s.", { card });
}
