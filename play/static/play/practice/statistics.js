// This device's record under each rule set, hole by hole.

import { el } from "../../common/dom.js";
import { decimal, gettext, pgettext } from "../../common/i18n.js";
import { RULE_SETS } from "../engine/rules.js";
import { load, save } from "../table/storage.js";
import { RULE_NAMES } from "../table/words.js";
import { keepQuietly } from "./keeping.js";

const NAME = "statistics";
const NOTHING = { played: 0, won: 0, streak: 0, best: 0, total: 0 };
const HEADINGS = [
  pgettext("holes", "Played"),
  pgettext("holes", "Won"),
  gettext("Streak"),
  pgettext("score", "Best"),
  pgettext("score", "Average"),
];

const holeOf = (game) => `${game.id} ${game.hole}`;
const counts = (game) => game.counts && load(NAME)?.uncounted !== holeOf(game);

/** Count the hole that `game` is on, as it stands. */
export function record(game) {
  const { rules, hand } = game;
  if (!counts(game)) return;
  save(NAME, { ...load(NAME), [rules]: withHole(stored(rules), hand.score) });
  keepQuietly();
}

/** A hole that has ended belongs to the old record, though the player has yet to leave it. */
export function resetStatistics(game) {
  save(NAME, game.hand.over ? { uncounted: holeOf(game) } : {});
}

/** Played, won, streak, best and mean, as text. */
export function figures(rules, game) {
  // An over hand is recorded when the player moves on, since it can still be undone, but shows now.
  const pending = game.rules === rules && counts(game) && game.hand.over && !game.finished;
  const { played, won, streak, best, total } = pending
    ? withHole(stored(rules), game.hand.score)
    : stored(rules);
  const scores = played ? [best, decimal(Math.round((total / played) * 10) / 10 || 0)] : ["–", "–"];
  return [played, won, streak, ...scores].map(String);
}

export function figureList(values) {
  const figure = (heading, i) => el("div", {}, el("dt", {}, heading), el("dd", {}, values[i]));
  return el("dl", { class: "tally" }, HEADINGS.map(figure));
}

export function statisticsTable(game) {
  const names = [gettext("Rules"), ...RULE_SETS.map((rules) => RULE_NAMES[rules])];
  const head = names.map((name) => el("th", { scope: "col" }, name));
  const columns = RULE_SETS.map((rules) => figures(rules, game));
  const row = (heading, i) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, heading),
      columns.map((values) => el("td", {}, values[i])),
    );
  return el(
    "table",
    { class: "data" },
    el("thead", {}, el("tr", {}, head)),
    el("tbody", {}, HEADINGS.map(row)),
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
