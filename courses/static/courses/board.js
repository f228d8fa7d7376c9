// Keeps the leaderboard on a page up to date.

import { el, pageData } from "../common/dom.js";
import { gettext, inLanguage, ngettext } from "../common/i18n.js";
import { badge } from "../common/people.js";
import { follow, refresh } from "./follow.js";
import { standings } from "./standings.js";

const REFETCH_MS = 10_000;
const PRO_POLL_MS = 700;
const DELAY_AN_ENTRY_MS = 100;
const LONGEST_DELAY_MS = 30_000;
const NAMES_YET_TO_PLAY = 30;

const config = pageData("board-config");
const frame = document.getElementById("board");

let board = config.board;
let me = board.me ?? null;
let pro = null;
let refetch = null;

const entries = ({ rows, others }) => [...rows, ...others];
const differ = (one, other, read) => JSON.stringify(read(one)) !== JSON.stringify(read(other));

const redraw = () => draw();

function draw(before = board) {
  // An open menu would vanish, or move from under the finger.
  const menu = frame.querySelector(".row-menu[open]");
  if (menu) return menu.addEventListener("toggle", redraw, { once: true });
  const thru = new Map(entries(before).map((entry) => [entry.player.id, entry.thru]));
  const changed = new Set(
    entries(board).filter((e) => thru.get(e.player.id) !== e.thru).map((e) => e.player.id),
  );
  const focused = frame.contains(document.activeElement) && document.activeElement;
  const empty = entries(board).length === 0 && !me && !pro;
  frame.replaceChildren(
    empty
      ? el("p", { class: "muted" }, frame.dataset.empty)
      : standings(board, { me, pro, changed, people: config.people, replays: config.replays, report: frame.dataset.report }),
    yetToPlay(),
    pager(),
  );
  if (!focused) return;
  const key = focused.id ? "id" : "href";
  frame.querySelector(`[${key}="${CSS.escape(focused.getAttribute(key))}"]`)?.focus({ preventScroll: true });
}

function yetToPlay() {
  if (!board.yet_to_play?.length) return "";
  const count = board.yet_to_play_count;
  const people = board.yet_to_play.slice(0, NAMES_YET_TO_PLAY).map(({ id, name }, at) => [at > 0 && ", ", el("span", { class: "named" }, badge(id), el("bdi", {}, name))]);
  const names = "\0"; // where the sentence is cut for them
  const more = count - people.length;
  const text = more
    ? ngettext("Yet to play: %(names)s and %(more)s more", "Yet to play: %(names)s and %(more)s more", more, { names, more })
    : gettext("Yet to play (%(count)s): %(names)s", { count, names });
  const [before, after] = text.split(names);
  return el("p", { class: "muted" }, before, people, after);
}

function pager() {
  if (board.pages === 1) return "";
  const link = (page, text) => {
    const query = new URLSearchParams(location.search);
    query.set("page", page);
    return page >= 1 && page <= board.pages && el("a", { class: "button small", href: `?${query}` }, text);
  };
  return el(
    "nav",
    { class: "row no-print", "aria-label": gettext("Leaderboard pages") },
    link(board.page - 1, gettext("Previous")),
    el("span", { class: "muted" }, gettext("Page %(page)s of %(pages)s", board)),
    link(board.page + 1, gettext("Next")),
  );
}

async function getJson(url) {
  try {
    const response = await fetch(url);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

function show(next) {
  const before = board;
  board = next;
  draw(before);
}

// The socket carries only the first page, so other pages and a far-off own row are fetched.
function refetchSoon() {
  refetch ??= setTimeout(async () => {
    const url = inLanguage(config.api);
    url.searchParams.set("page", board.page);
    const fetched = await getJson(url);
    refetch = null;
    if (!fetched) return;
    me = fetched.me;
    show(board.page === 1 ? board : fetched);
  }, REFETCH_MS * (0.5 + Math.random() / 2));
}

// These change the whole page: the buttons, the countdown, the deal numbers, the replays.
const terms = (b) => [b.name, b.closes, b.closed, b.cancelled, b.scoring, b.round_count, b.format && [b.opens, b.upcoming]];
const ownRow = (b) => entries(b).find((entry) => entry.player.id === (me?.player.id ?? config.viewer));
const results = (b) => [b.rematch, b.finishers, entries(b).map((e) => [e.player, e.status, e.position, b.format && e.thru])];
const forMe = (b) => [ownRow(b)?.status, ownRow(b)?.thru, b.closed && b.rows.filter((e) => e.position === 1).map((e) => e.player)];

let heard = config.board;

function receive(firstPage) {
  if (differ(heard, firstPage, terms)) return location.reload();
  if (differ(heard, firstPage, results) || differ(heard, firstPage, forMe)) {
    const field = firstPage.finishers + firstPage.others.length + (firstPage.yet_to_play_count ?? 0);
    refresh({ mine: differ(heard, firstPage, forMe), delay: Math.min(field * DELAY_AN_ENTRY_MS, LONGEST_DELAY_MS) });
  }
  heard = firstPage;
  const mine = ownRow(firstPage);
  if (board.page > 1 || (me && !mine)) refetchSoon();
  me = mine ?? me;
  if (board.page === 1) show(firstPage);
}

async function fetchPro() {
  const card = await getJson(config.pro);
  if (!card) return;
  if (!card.ready) return setTimeout(fetchPro, PRO_POLL_MS);
  pro = card;
  draw();
}

draw();
if (config.pro) fetchPro();
if (config.socket) follow(config.socket, receive);
