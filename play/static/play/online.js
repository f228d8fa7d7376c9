// A round on the server. Plays show at once and are confirmed behind the player's back.

import { pageData, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { Refusal } from "./engine/rules.js";
import { explanation, showConnection } from "./online/connection.js";
import { Countdown } from "./online/countdown.js";
import { Courier } from "./online/courier.js";
import { followFeed, onBoard, rowsOf } from "./online/feed.js";
import { Outbox } from "./online/outbox.js";
import { byId } from "./table/dialogs.js";
import { holeSlip, roundSlip } from "./table/result.js";
import { Screen } from "./table/screen.js";
import { say } from "./table/voice.js";
import { describeNextHole, moveOnLabel } from "./table/words.js";

const STOCK_REST_MS = 250;
const CONNECTED = ["live", "slow", "busy"];
const STOPPED = ["signed-out", "gone"];
const CLOSED = gettext("Play closed before this round was finished.");
const ENDINGS = {
  NR: CLOSED,
  WD: gettext("This round was withdrawn."),
  DQ: gettext("This round was disqualified."),
};
const CAUGHT_UP = gettext("This round moved on in another tab or device. The table has caught up.");
const DROPPED = gettext("Some moves could not be used, as this round moved on in another tab or device. The table has caught up.");

// After each of these holes the player has a place in a group, which Today shows.
const GROUPS_HOLES = pageData("groups-holes");

const config = pageData();
const outbox = new Outbox(config);
const courier = new Courier(config.socket, outbox, { state: onState, status: onStatus });
export const screen = new Screen({ act, hints: config.hints });
// The close may have been put back, so at zero look before saying anything.
const countdown = new Countdown(config, () => courier.refresh());

// Taps made while the server's answer was awaited, to be judged when it comes.
let early = [];
let connection = "live";
// Why the round takes no more moves, if it does not.
let ending = null;
let cancelled = false;
let playerSwitched = false;
let stockResting = false;
let restTimer = null;
// The hole that the player has finished in this tab.
let finishing = null;
const listeners = [];

/** Call `listener(state)` whenever the table is drawn. */
export function onRender(listener) {
  listeners.push(listener);
  if (outbox.shown) listener(outbox.shown);
}

countdown.set(config.closes);
// The page brings its position, unless moves left on this device must first be judged.
if (!outbox.entries.length) {
  outbox.resume(config.state);
  onState(config.state, { opening: true });
}
// The server decides whether the round is still this device's. Until it says so, nobody may move.
addEventListener("player-changed", ({ detail }) => {
  playerSwitched = !detail.back;
  if (playerSwitched) onStatus("signed-out");
  courier.refresh();
});
document.addEventListener("visibilitychange", () => document.hidden || courier.refresh());
addEventListener("pageshow", ({ persisted }) => persisted && courier.refresh());
if (config.feed) followFeed(config.feed, () => courier.refresh());
// The round's own socket has the last word, so ask it whenever the board disagrees with the table.
onBoard((board) => {
  cancelled = board.cancelled;
  const state = outbox.shown;
  if (state?.status !== "playing") return;
  const status = rowsOf(board).find((row) => row.round === config.round)?.status ?? "playing";
  const moved = Date.parse(board.closes) !== Date.parse(state.closes);
  if (moved || board.closed || cancelled || status !== "playing") courier.refresh();
});

function act(action, column) {
  if (ending) throw new Refusal("closed", ending);
  if (STOPPED.includes(connection)) throw new Refusal("closed", explanation(connection));
  if (action === "draw" && stockResting) return;
  if (outbox.awaited) return keepForLater(action, column);
  const { hole } = outbox.shown;
  outbox.add(action, column);
  if (action === "draw" && config.undo !== "free") restStock(true);
  if (action === "finish") finishing = hole;
  courier.flush();
  screen.table.launch(column, render);
}

function keepForLater(action, column) {
  if (!CONNECTED.includes(connection)) {
    throw new Refusal("retry", gettext("Waiting for the server, which holds the next card."));
  }
  // Nothing chosen on one hole may land on the next, and no hole is finished unseen.
  if (outbox.awaited !== "finish" && action !== "finish") early.push([action, column]);
}

function onState(state, { opening, caughtUp, dropped, refusal }) {
  const before = screen.view;
  countdown.set(state.status === "playing" ? state.closes : null);
  if (opening || refusal || state.status !== "playing") ending = endingOf(state, refusal);
  if (finishing === state.scores.length) {
    if (GROUPS_HOLES.includes(finishing)) return location.replace(`/?after=${config.round}`);
    if (state.finished) return location.replace(config.cardUrl);
  }
  if (caughtUp || refusal) early = [];
  render();

  if (stockResting && outbox.awaited !== "draw") restTimer ??= wakeStockSoon();
  if (refusal) say(refusal.message, "refusal");
  else if (caughtUp) say(dropped ? DROPPED : CAUGHT_UP);
  else if (before && before.hand !== screen.view.hand) {
    say(describeNextHole(state.scores.length, state.scores.at(-1)));
  }
  while (early.length && !outbox.awaited) screen.act(...early.shift());
}

function endingOf(state, refusal) {
  if (state.finished || state.status === "F") return gettext("This round is finished.");
  if (cancelled) return gettext("This event was cancelled.");
  if (state.status !== "playing") return ENDINGS[state.status] ?? CLOSED;
  if (refusal?.code === "closed") return refusal.message;
  return countdown.secondsLeft <= 0 ? gettext("Play has closed.") : null;
}

function onStatus(status) {
  if (status === "live") playerSwitched = false;
  connection = playerSwitched ? "signed-out" : status;
  showConnection(connection);
  if (STOPPED.includes(connection)) dispatchEvent(new Event("round-stopped"));
}

// Where a turn cannot be undone, a double tap must not bury a card that was never seen.
function restStock(resting) {
  stockResting = resting;
  restTimer = null;
  screen.table.restStock(resting);
}

function wakeStockSoon() {
  return requestAnimationFrame(() => setTimeout(() => restStock(false), STOCK_REST_MS));
}

function render() {
  const state = outbox.shown;
  setText(byId("subtitle"), gettext("Hole %(hole)s", { hole: state.hole }));
  // Someone who was asked for three holes sees a card of three, until they play on.
  const asked = GROUPS_HOLES.at(-1);
  screen.showScorecard(state.scores, state.scores.length < asked ? asked : config.holes);
  screen.show({
    hand: state.hole,
    position: state,
    rules: config.rules,
    canUndo: state.can_undo && !ending,
    canRedo: state.can_redo && !ending,
    waiting: Boolean(outbox.awaited),
    turnIsFinal: config.undo !== "free",
    slip: slipFor(state),
  });
  screen.table.awaitCard(outbox.awaited === "draw");
  for (const listener of listeners) listener(state);
}

function slipFor(state) {
  const links = [
    { label: gettext("See your scorecard"), href: config.cardUrl },
    ...(config.hasBoard ? [{ label: gettext("Leaderboard"), href: config.boardUrl }] : []),
  ];
  if (state.scores.length === config.holes) return roundSlip(state.scores, links);
  if (ending) {
    const title = gettext("This round has ended");
    return { title, text: ending, scores: state.scores, actions: links };
  }
  if (!state.over) return null;
  const label = GROUPS_HOLES.includes(state.hole) ? gettext("See where you stand") : moveOnLabel(state.hole === config.holes);
  return holeSlip(state, state.scores, [{ label, run: () => screen.act("finish") }]);
}
