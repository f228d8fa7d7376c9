// Practice: the whole game runs on this device, and is saved here after every move.

import { setText } from "../common/dom.js";
import { withRandomDeals } from "./engine/deals.js";
import { Refusal } from "./engine/rules.js";
import { chooseGame } from "./practice/chooser.js";
import { Game } from "./practice/game.js";
import { DEFAULT_RULES, courseUrl, linkedGame } from "./practice/links.js";
import {
  figureList,
  figures,
  record,
  resetStatistics,
  statisticsTable,
} from "./practice/statistics.js";
import { ask, byId, closeDialogs, openDialog } from "./table/dialogs.js";
import { holeSlip, roundSlip } from "./table/result.js";
import { Screen } from "./table/screen.js";
import { load, save, watch } from "./table/storage.js";
import { notice, say } from "./table/voice.js";

const SAVED = "practice";
// A game that a link interrupted.
const SHELVED = "practice.shelved";
const LETTERS = { draw: "d", undo: "u", redo: "r", finish: "f" };
const PICKED_UP = { title: "Picked up", text: "Every card left counts." };
const UNSAVED =
  "This browser’s storage is full or blocked, so the game lasts only while this tab is open.";

const screen = new Screen({ act, keys: { n: askToDealAgain } });
let game = Game.restore(load(SAVED));

open();
addEventListener("hashchange", open);
watch(SAVED, followOtherTab);
addEventListener("pageshow", ({ persisted }) => persisted && followOtherTab());
byId("new-game").addEventListener("click", () => chooseGame(game, leavingCosts(), start));
byId("unshelve").addEventListener("click", unshelve);
byId("show-statistics").addEventListener("click", () => {
  byId("statistics-table").replaceChildren(statisticsTable(game));
  openDialog("statistics");
});
byId("reset-statistics").addEventListener("click", () => {
  const text = "The record on this device starts again, under all three rule sets.";
  ask({ title: "Reset the statistics?", text, yes: "Reset", no: "Keep them" }, () => {
    resetStatistics();
    render();
  });
});

function open() {
  let problem =
    !game && load(SAVED) ? "The saved game could not be read, so this is a new one." : null;
  let linked = null;
  try {
    linked = linkedGame(location);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    problem = `That link does not open a game. ${error.message}`;
  }
  // The bare address resumes the game on a reload.
  history.replaceState(null, "", location.pathname);
  if (linked) follow(linked);
  else keep(game ?? Game.start(withRandomDeals([], 1), DEFAULT_RULES));
  if (problem) say(problem, "refusal");
}

function follow(linked) {
  if (!game?.underWay) return start(linked);
  if (linked.counts && linked.rules === game.rules && `${linked.deals}` === `${game.deals}`)
    return keep(game);
  // The shelf holds one game, and a round is worth more than a hole.
  if (game.isRound || !Game.restore(load(SHELVED))?.isRound) save(SHELVED, game);
  notice("shelved", "Your earlier game is kept.", { label: "Go back to it", run: unshelve });
  keep(linked);
}

function unshelve() {
  const shelved = Game.restore(load(SHELVED));
  closeDialogs();
  if (!shelved) return;
  save(SHELVED, game.underWay ? game : null);
  notice("shelved");
  if (game.underWay) keep(shelved);
  else start(shelved);
}

function followOtherTab() {
  game = Game.restore(load(SAVED)) ?? game;
  render();
}

function act(action, column) {
  const before = game;
  const next = game.after(LETTERS[action] ?? String(column));
  if (action === "finish" && game.counts) record(game.rules, game.hand.score);
  notice("shelved");
  keep(next);
  if (next.hole > before.hole)
    say(`Hole ${before.hole} scored ${before.hand.score}. On to hole ${next.hole}.`);
}

/** Leave the game in play for another. A hand that was begun counts as it stands. */
function start(next) {
  if (game?.counts && !game.finished && game.hand.line) record(game.rules, game.hand.score);
  keep(next);
}

function dealAgain() {
  start(Game.start(withRandomDeals([], game.deals.length), game.rules));
}

function askToDealAgain() {
  if (!game.underWay) return dealAgain();
  ask({ title: "Start a new game?", text: leavingCosts(), yes: "New game" }, dealAgain);
}

function leavingCosts() {
  if (!game.underWay) return "";
  if (game.isRound) return `This ends the round you are playing, at hole ${game.hole}.`;
  return `This picks up the hand you are playing, for a score of ${game.hand.score}.`;
}

function keep(next) {
  game = next;
  notice("storage", save(SAVED, game) ? null : UNSAVED);
  render();
}

function render() {
  const { id, hole, hand, deals, rules, isRound, finished } = game;
  const kind = isRound ? `Hole ${hole} · deal` : game.counts ? "Deal" : "Not counted · deal";
  setText(byId("subtitle"), `${kind} ${deals[hole - 1]}`);
  byId("make-course").href = courseUrl(game);
  byId("unshelve").hidden = !load(SHELVED);
  if (isRound) {
    screen.showScorecard(game.scores);
  } else {
    const values = figures(rules, game);
    screen.showStrip(`${values}`, () => figureList(values));
  }
  screen.show({
    hand: `${id} ${hole}`,
    position: hand.position,
    rules,
    canUndo: !finished && Boolean(hand.line),
    canRedo: !finished && Boolean(hand.undone),
    slip: finished || hand.over ? slip() : null,
  });
}

function slip() {
  const { hand, hole, scores, deals } = game;
  const course = { label: "Make this a course", href: courseUrl(game) };
  if (!game.isRound) {
    const again = () => start(Game.start(game.deals, game.rules, game.from));
    const actions = [
      { label: "New deal", run: dealAgain },
      { label: "Try again", run: again },
      course,
    ];
    return holeSlip(hand.position, null, actions, hand.over ? undefined : PICKED_UP);
  }
  if (game.finished) return roundSlip(scores, [{ label: "New round", run: dealAgain }, course]);
  const label = hole === deals.length ? "Finish the round" : "Next hole";
  return holeSlip(hand.position, scores, [{ label, run: () => screen.act("finish") }]);
}
