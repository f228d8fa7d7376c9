// Draws a leaderboard in the columns and the words that the server gives it.

import { el } from "../common/dom.js";
import { gettext, isolate, pgettext } from "../common/i18n.js";
import { badge } from "../common/people.js";
import { HOLE_PAR, mark, parText, sum, toPar } from "../common/scorecard.js";

const cell = (style, ...content) => el("span", { role: "cell", class: style }, ...content);
const roundLabel = (index) => pgettext("round, in one letter", "R%(number)s", { number: index + 1 });
const table = (label, ...rows) => el("div", { class: "board", role: "table", "aria-label": label }, rows);
const holesOf = (board) => board.par / HOLE_PAR;
const playing = (entry) => entry.status === "playing";

/** `replays` links each finished card to its own page. `report` is the address for reporting a name. */
export function standings(board, { me, pro, people, replays, report, changed }) {
  const isMe = (entry) => me !== null && entry.player.id === me.player.id;
  const line = (entry) =>
    entryRow(board, entry, {
      person: people[entry.player.id] ?? entry.player.id,
      mine: isMe(entry),
      changed: changed.has(entry.player.id),
      menu: report && !isMe(entry) && rowMenu(entry, report),
      link: entry.status === "F" && entry.round && (replays || isMe(entry)),
    });
  const unfinished = board.others.filter(playing);
  const elsewhere = me && ![...board.rows, ...board.others].some(isMe);
  return table(
    gettext("Leaderboard"),
    headRow(board),
    board.rows.map(line),
    section(gettext("On the course"), unfinished.filter((entry) => entry.on_the_course).map(line)),
    section(gettext("Still to finish"), unfinished.filter((entry) => !entry.on_the_course).map(line)),
    section(gettext("Without a position"), board.others.filter((entry) => !playing(entry)).map(line)),
    section(gettext("Your scorecard"), elsewhere ? [line(me)] : []),
    section(gettext("The mark to beat"), pro ? [proRow(board, pro)] : []),
  );
}

function section(title, rows) {
  if (rows.length === 0) return [];
  return [el("div", { role: "row", class: "section" }, cell(null, title)), ...rows];
}

function headRow(board) {
  const head = (style, text) => el("span", { role: "columnheader", class: style }, text);
  const labels = Array.from({ length: board.round_count ?? holesOf(board) }, (_, i) =>
    board.round_count ? roundLabel(i) : `${i + 1}`,
  );
  return el(
    "div",
    { role: "row", class: "head" },
    head("place", gettext("Pos")),
    head("name", gettext("Player")),
    el("span", { class: "holes" }, labels.map((label) => head(null, label))),
    head("to-par", board.columns[0].label),
    head("total", board.columns[1].label),
  );
}

function entryRow(board, entry, { person, mine, changed, link, menu }) {
  const { name, namesake } = entry.player;
  const label = [el("bdi", {}, name), namesake > 1 && ` (${namesake})`];
  return el(
    "div",
    { role: "row", class: [mine && "mine", changed && "changed", entry.thru === 0 && "unstarted"].filter(Boolean).join(" ") },
    cell("place", entry.place),
    cell(
      "name",
      badge(person),
      link ? el("a", { href: `/rounds/${entry.round}/card` }, label) : label,
      mine && [" ", el("span", { class: "tag" }, gettext("you"))],
      el("small", {}, entry.says),
      menu,
    ),
    holeCells(board, entry),
    figureCells(board, entry),
  );
}

/** It is filled when opened, since a long board is drawn again every second. */
function rowMenu({ player, round }, report) {
  const label = gettext("More for %(name)s", { name: isolate(player.name) });
  const summary = el("summary", { id: `menu-${player.id}`, "aria-label": label });
  const menu = el("details", { class: "row-menu no-print" }, summary);
  const fill = () => {
    const href = `${report}&${new URLSearchParams({ name: player.name, card: round ?? "" })}`;
    menu.append(el("div", {}, el("a", { rel: "nofollow", href }, gettext("Report a name"))));
  };
  menu.addEventListener("toggle", fill, { once: true });
  return menu;
}

function holeCells(board, entry) {
  const figures = entry.rounds ?? Array.from({ length: holesOf(board) }, (_, i) => entry.scores[i] ?? null);
  const draw = entry.rounds ? (total, i) => el("span", { "data-round": roundLabel(i) }, `${total}`) : mark;
  const unplayed = () => el("span", { class: "unplayed", "aria-hidden": "true" }, "·");
  const cells = figures.map((figure, i) => cell(null, figure === null ? unplayed() : draw(figure, i)));
  return el("span", { class: "holes" }, cells);
}

function figureCells(board, entry) {
  return board.columns.map(({ key, kind }, index) => {
    const style = index ? "total" : "to-par";
    // A card with no holes has no score, and 0 would be a very good one.
    if (entry.thru === 0 || entry[key] == null) return cell(style, "–");
    if (kind !== "par") return cell(style, `${entry[key]}`);
    return cell(`${style}${entry[key] < 0 ? " under-par" : ""}`, parText(entry[key]));
  });
}

function proRow(board, card) {
  // The pro plays off scratch.
  const [total, over] = [sum(card.scores), toPar(card.scores)];
  const entry = { ...card, thru: card.scores.length, total, to_par: over, net: total, net_to_par: over };
  return el(
    "div",
    { role: "row", class: "pro" },
    cell("place"),
    cell("name", gettext("Club pro"), el("small", {}, gettext("A program that cannot see the stock"))),
    holeCells(board, entry),
    figureCells(board, entry),
  );
}
