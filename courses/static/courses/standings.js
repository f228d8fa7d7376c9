// Draws a leaderboard. Nothing here knows where it came from.

import { el } from "../common/dom.js";
import { HOLES, mark, parText, sum, toPar } from "../common/scorecard.js";

const STATUS_WORDS = {
  NR: "No return",
  NS: "Did not start",
  WD: "Withdrawn",
  DQ: "Disqualified",
  MC: "Missed the cut",
};

const cell = (style, ...content) => el("span", { role: "cell", class: style }, ...content);
const handicapText = (handicap) => (handicap < 0 ? `+${-handicap}` : `${handicap}`);

/** `replays` links each finished card to its own page. */
export function standings(board, { me = null, pro = null, replays = false, changed = new Set() } = {}) {
  const isMe = (entry) => me !== null && entry.player.id === me.player.id;
  const line = (entry) =>
    entryRow(board, entry, {
      mine: isMe(entry),
      changed: changed.has(entry.player.id),
      link: entry.status === "F" && entry.round && (replays || isMe(entry)),
    });
  const playing = board.others.filter((entry) => entry.status === "playing");
  const rest = board.others.filter((entry) => entry.status !== "playing");
  const elsewhere = me && ![...board.rows, ...board.others].some(isMe);
  return el(
    "div",
    { class: "board", role: "table", "aria-label": "Leaderboard" },
    headRow(board),
    board.rows.map(line),
    section("On the course", playing.map(line)),
    section("Without a position", rest.map(line)),
    section("Your card", elsewhere ? [line(me)] : []),
    section("The mark to beat", pro ? [proRow(board, pro)] : []),
  );
}

function section(title, rows) {
  if (rows.length === 0) return [];
  return [el("div", { role: "row", class: "section" }, cell(null, title)), ...rows];
}

function headRow(board) {
  const head = (style, text) => el("span", { role: "columnheader", class: style }, text);
  const count = board.round_count ?? HOLES;
  const labels = Array.from({ length: count }, (_, i) => `${board.round_count ? "R" : ""}${i + 1}`);
  const net = board.scoring === "net";
  const [lead, total] = board.format === "stableford" ? ["Points", "Total"] : ["To par", net ? "Net" : "Total"];
  return el(
    "div",
    { role: "row", class: "head" },
    head("place", "Pos"),
    head("name", "Player"),
    el("span", { class: "holes" }, labels.map((label) => head(null, label))),
    head("to-par", lead),
    head("total", total),
  );
}

function entryRow(board, entry, { mine, changed, link }) {
  const { name, namesake } = entry.player;
  const label = [el("bdi", {}, name), namesake > 1 && ` (${namesake})`];
  const place = entry.position ? `${entry.tied ? "T" : ""}${entry.position}` : entry.status;
  return el(
    "div",
    { role: "row", class: [mine && "mine", changed && "changed", entry.thru === 0 && "unstarted"].filter(Boolean).join(" ") },
    cell("place", place === "playing" ? "" : place),
    cell(
      "name",
      link ? el("a", { href: `/rounds/${entry.round}/card` }, label) : label,
      mine && [" ", el("span", { class: "tag" }, "you")],
      el("small", {}, details(board, entry)),
    ),
    holeCells(board, entry),
    figureCells(board, entry),
  );
}

function details(board, entry) {
  const net = board.scoring === "net" && entry.handicap != null;
  return [
    entry.status === "playing" && (entry.thru ? `thru ${entry.thru}` : "on the first hole"),
    STATUS_WORDS[entry.status],
    entry.note,
    net && `handicap ${handicapText(entry.handicap)}`,
    net && entry.thru > 0 && board.format !== "stableford" && `gross ${entry.total}`,
    entry.countback && `ahead on the ${entry.countback}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function holeCells(board, entry) {
  const figures = entry.rounds ?? Array.from({ length: HOLES }, (_, i) => entry.scores[i] ?? null);
  const draw = entry.rounds ? (total, i) => el("span", { "data-round": `R${i + 1}` }, `${total}`) : mark;
  const unplayed = () => el("span", { class: "unplayed", "aria-hidden": "true" }, "·");
  const cells = figures.map((figure, i) => cell(null, figure === null ? unplayed() : draw(figure, i)));
  return el("span", { class: "holes" }, cells);
}

function figureCells(board, entry) {
  // A card with no holes has no score, and 0 would be a very good one.
  if (entry.thru === 0) return [cell("to-par", "–"), cell("total", "–")];
  if (board.format === "stableford") {
    return [cell("to-par", `${entry.points ?? "–"}`), cell("total", `${entry.total}`)];
  }
  const over = entry.net_to_par ?? entry.to_par;
  const total = entry.net ?? entry.total;
  return [cell(`to-par${over < 0 ? " under-par" : ""}`, parText(over)), cell("total", `${total}`)];
}

function proRow(board, { scores, points }) {
  const entry = { scores, points, thru: scores.length, total: sum(scores), to_par: toPar(scores) };
  return el(
    "div",
    { role: "row", class: "pro" },
    cell("place"),
    cell("name", "Club pro", el("small", {}, "A program that cannot see the stock")),
    holeCells(board, entry),
    figureCells({ format: board.format }, entry),
  );
}
