// Keeps the leaderboard on a page up to date.

import { el, pageData } from "../common/dom.js";
import { LiveSocket } from "../common/socket.js";
import { standings } from "./standings.js";

const REFETCH_MS = 10_000;
const PRO_POLL_MS = 700;
const LOGIN_ENDED = 4401;
const NOT_YOURS = 4404;

const config = pageData("board-config");
const frame = document.getElementById("board");
const state = document.getElementById("board-state");

let board = config.board;
let me = board.me ?? null;
let pro = null;
let refetch = null;

const entries = ({ rows, others }) => [...rows, ...others];

function draw(before = board) {
  const thru = new Map(entries(before).map((entry) => [entry.player.id, entry.thru]));
  const changed = new Set(
    entries(board).filter((e) => thru.get(e.player.id) !== e.thru).map((e) => e.player.id),
  );
  const focused = frame.contains(document.activeElement) && document.activeElement.getAttribute("href");
  const empty = entries(board).length === 0 && !me && !pro;
  frame.replaceChildren(
    empty
      ? el("p", { class: "muted" }, frame.dataset.empty)
      : standings(board, { me, pro, changed, replays: config.replays }),
    yetToPlay(),
    pager(),
  );
  if (focused) frame.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

function yetToPlay() {
  if (!board.yet_to_play?.length) return "";
  const names = board.yet_to_play.flatMap(({ name }, i) => [i > 0 && ", ", el("bdi", {}, name)]);
  const more = board.yet_to_play_count - board.yet_to_play.length;
  const title = el("strong", {}, `Yet to play (${board.yet_to_play_count}): `);
  return el("p", { class: "muted" }, title, names, more > 0 && ` and ${more} more`);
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
    { class: "row no-print", "aria-label": "Leaderboard pages" },
    link(board.page - 1, "Previous"),
    el("span", { class: "muted" }, `Page ${board.page} of ${board.pages}`),
    link(board.page + 1, "Next"),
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
  // The close changes the whole page: the buttons, the deal numbers, the replays.
  if (next.closed !== board.closed || next.closes !== board.closes) return location.reload();
  const before = board;
  board = next;
  draw(before);
}

// The socket carries only the first page, so other pages and a far-off own row are fetched.
function refetchSoon() {
  refetch ??= setTimeout(async () => {
    const url = new URL(config.api, location.href);
    url.searchParams.set("page", board.page);
    const fetched = await getJson(url);
    refetch = null;
    if (!fetched) return;
    me = fetched.me;
    show(board.page === 1 ? board : fetched);
  }, REFETCH_MS * (0.5 + Math.random() / 2));
}

function receive(firstPage) {
  const mine = entries(firstPage).find((entry) => entry.player.id === (me?.player.id ?? config.viewer));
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

function report(text, live = false) {
  state.textContent = text;
  state.classList.toggle("live", live);
}

draw();
if (config.pro) fetchPro();
if (config.socket) {
  new LiveSocket(config.socket, {
    onMessage(message) {
      report(message.closed ? "Final" : "Live", !message.closed);
      receive(message);
    },
    onClose(code) {
      const over = code === LOGIN_ENDED || code === NOT_YOURS;
      report(over ? "No longer updating: reload the page" : "Reconnecting…");
      return !over;
    },
  });
}
