// This device's record under each rule set, hole by hole.

import { el } from "../../common/dom.js";
import { RULE_SETS } from "../engine/rules.js";
import { load, save } from "../table/storage.js";

const NAME = "statistics";
const NOTHING = { played: 0, won: 0, streak: 0, best: 0, total: 0 };
const HEADINGS = ["Played", "Won", "Streak", "Best", "Mean"];

export function record(rules, score) {
  save(NAME, { ...load(NAME), [rules]: withHole(stored(rules), score) });
}

export function resetStatistics() {
  save(NAME, {});
}

/** Played, won, streak, best and mean, as text. */
export function figures(rules, game) {
  // An over hand is recorded when the player moves on, since it can still be undone, but shows now.
  const pending = game.rules === rules && game.counts && game.hand.over && !game.finished;
  const { played, won, streak, best, total } = pending
    ? withHole(stored(rules), game.hand.score)
    : stored(rules);
  const scores = played ? [best, (Math.round((total / played) * 10) / 10).toFixed(1)] : ["–", "–"];
  return [played, won, streak, ...scores].map(String);
}

export function figureList(values) {
  const figure = (heading, i) => el("div", {}, el("dt", {}, heading), el("dd", {}, values[i]));
  return el("dl", { class: "tally" }, HEADINGS.map(figure));
}

export function statisticsTable(game) {
  const head = ["Rules", ...HEADINGS].map((heading) => el("th", { scope: "col" }, heading));
  const row = (rules) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, rules),
      figures(rules, game).map((value) => el("td", {}, value)),
    );
  return el(
    "table",
    { class: "data" },
    el("thead", {}, el("tr", {}, head)),
    el("tbody", {}, RULE_SETS.map(row)),
  );
}

function stored(rules) {
  const tally = load(NAME)?.[rules];
  return Object.keys(NOTHING).every((name) => Number.isInteger(tally?.[name])) ? tally : NOTHING;
}

function withHole({ played, won, streak, best, total }, score) {
  const cleared = score <= 0;
  return {
    played: played + 1,
    won: won + Number(cleared),
    streak: cleared ? streak + 1 : 0,
    best: played ? Math.min(best, score) : score,
    total: total + score,
  };
}
