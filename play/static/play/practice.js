// Practice: the whole game runs on this device, and is saved here after every move.

import { setText } from "../common/dom.js";
import { gettext, isolate } from "../common/i18n.js";
import { withRandomDeals } from "./engine/deals.js";
import { Refusal } from "./engine/rules.js";
import { chooseGame } from "./practice/chooser.js";
import { Game } from "./practice/game.js";
import { showKeeping } from "./practice/keeping.js";
import { DEFAULT_RULES, courseUrl, linkedGame, reviewUrl } from "./practice/links.js";
import { shelve, shelved, unshelve } from "./practice/shelf.js";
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
import { afterPaint } from "./table/table.js";
import { notice, say } from "./table/voice.js";
import { describeNextHole, moveOnLabel, sentences } from "./table/words.js";

const SAVED = "practice";
const LETTERS = { draw: "d", undo: "u", redo: "r", finish: "f" };
const PICKED_UP = { title: gettext("Hole ended early"), text: gettext("Every card left counts.") };
const UNSAVED = gettext(
  "This browser’s storage is full or blocked, so the game lasts only while this tab is open.",
);
const UNREADABLE = gettext("The saved game could not be read, so this is a new one.");

const screen = new Screen({ act, keys: { n: askToDealAgain } });
let game = Game.restore(load(SAVED));

if (history.state?.switched && document.documentElement.dataset.playing) {
  const name = isolate(document.documentElement.dataset.playing);
  notice("player", gettext("%(name)s is playing on this device now.", { name }));
}
open();
// The game on the table is saved, and is not the next player's to move.
addEventListener("player-changed", ({ detail }) => {
  if (detail.sameShelf) return;
  history.replaceState({ switched: true }, "");
  location.reload();
});
addEventListener("hashchange", open);
for (const change of ["online", "offline"]) addEventListener(change, render);
watch(SAVED, followOtherTab);
addEventListener("pageshow", ({ persisted }) => persisted && followOtherTab());
byId("new-game").addEventListener("click", () => chooseGame(game, leavingCosts(), start));
byId("unshelve").addEventListener("click", goBack);
byId("show-statistics").addEventListener("click", () => {
  byId("statistics-table").replaceChildren(statisticsTable(game));
  showKeeping();
  openDialog("statistics");
});
byId("reset-statistics").addEventListener("click", () => {
  const question = {
    title: gettext("Reset the statistics?"),
    text: gettext("The record on this device starts again, under all three rule sets."),
    yes: gettext("Reset"),
    no: gettext("Keep them"),
  };
  ask(question, () => {
    resetStatistics(game);
    render();
  });
});

function open() {
  let problem = !game && load(SAVED) ? UNREADABLE : null;
  let linked = null;
  try {
    linked = linkedGame(location);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    problem = sentences(gettext("That link does not open a game."), error.message);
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
  shelve(game);
  const back = { label: gettext("Go back to it"), run: goBack };
  notice("shelved", gettext("Your earlier game is kept."), back);
  keep(linked);
}

function goBack() {
  const earlier = unshelve(game.underWay ? game : null);
  closeDialogs();
  if (!earlier) return;
  notice("shelved");
  if (game.underWay) keep(earlier);
  else start(earlier);
}

function followOtherTab() {
  game = Game.restore(load(SAVED)) ?? game;
  render();
}

function act(action, column) {
  const before = game;
  const next = game.after(LETTERS[action] ?? String(column));
  if (action === "finish") record(game);
  notice("shelved");
  notice("player");
  keep(next, column);
  if (next.hole > before.hole) say(describeNextHole(before.hole, before.hand.score));
}

/** Leave the game in play for another. A hand that was begun counts as it stands. */
function start(next) {
  if (game && !game.finished && game.hand.line) record(game);
  keep(next);
}

function dealAgain() {
  start(Game.start(withRandomDeals([], game.deals.length), game.rules));
}

function askToDealAgain() {
  if (!game.underWay) return dealAgain();
  const title = gettext("Start a new game?");
  ask({ title, text: leavingCosts(), yes: gettext("New game") }, dealAgain);
}

function leavingCosts() {
  if (!game.underWay) return "";
  const values = { hole: game.hole, score: game.hand.score };
  return game.isRound
    ? gettext("This ends the round you are playing, at hole %(hole)s.", values)
    : gettext("This ends the hole you are playing, with a score of %(score)s.", values);
}

function keep(next, playedFrom = null) {
  game = next;
  notice("storage", save(SAVED, game) ? null : UNSAVED);
  screen.table.launch(playedFrom, render);
}

function render() {
  const { id, hole, hand, rules, isRound, finished } = game;
  setText(byId("subtitle"), subtitle());
  if (isRound) screen.showScorecard(game.scores);
  afterPaint(showWhatIsStored);
  screen.show({
    hand: `${id} ${hole}`,
    position: hand.position,
    rules,
    canUndo: !finished && Boolean(hand.line),
    canRedo: !finished && Boolean(hand.undone),
    slip: finished || hand.over ? slip() : null,
  });
}

function showWhatIsStored() {
  byId("make-course").href = courseUrl(game);
  byId("unshelve").hidden = !shelved().length;
  if (game.isRound) return;
  const values = figures(game.rules, game);
  screen.showStrip(`${values}`, () => figureList(values));
}

function subtitle() {
  const values = { hole: game.hole, deal: game.deals[game.hole - 1] };
  if (game.isRound) return gettext("Hole %(hole)s · deal %(deal)s", values);
  return game.counts
    ? gettext("Deal %(deal)s", values)
    : gettext("Not counted · deal %(deal)s", values);
}

function slip() {
  const { hand, hole, scores, deals } = game;
  const course = { label: gettext("Make this a course"), href: courseUrl(game) };
  const reviewable = navigator.onLine && hand.line;
  const review = reviewable ? [{ label: gettext("Review this hole"), href: reviewUrl(game) }] : [];
  if (!game.isRound) {
    const again = () => start(game.again());
    const actions = [
      { label: gettext("New deal"), run: dealAgain },
      { label: gettext("Try again"), run: again },
      ...review,
      course,
    ];
    return holeSlip(hand.position, null, actions, hand.over ? undefined : PICKED_UP);
  }
  if (game.finished)
    return roundSlip(scores, [{ label: gettext("New round"), run: dealAgain }, course]);
  const label = moveOnLabel(hole === deals.length);
  return holeSlip(hand.position, scores, [{ label, run: () => screen.act("finish") }, ...review]);
}
