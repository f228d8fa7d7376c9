// Other people at a player's own table: on the felt, on the slip, and the switch for being watched.

import { el, pageData, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { matchLine } from "../common/match.js";
import { badge } from "../common/people.js";
import { HOLES, mark } from "../common/scorecard.js";
import { onRender, screen } from "../play/online.js";
import { onBoard, rowsOf } from "../play/online/feed.js";
import { byId } from "../play/table/dialogs.js";
import { notice } from "../play/table/voice.js";
import { describeLead, holesOf } from "./race.js";
import { reactionBar } from "./reactions.js";
import { followRoom, showComputer, showRivals } from "./rivals.js";

const MOST_ON_THE_SLIP = 4;
const { round } = pageData();
const scored = el("ul", { class: "scored", "aria-label": gettext("Others on this hole") });
const lead = el("p", { class: "lead" });
let others = [];
let computer = [];
let state = null;

const react = followRoom(setOthers);
const bar = react && reactionBar(react);
screen.slipAside.append(scored, lead, bar ?? "");
onRender((shown) => {
  state = shown;
  if (!state.over) notice("watch");
  fillSlip();
});

// While the slip is up the hole can still be undone, so it is not yet open to watching.
byId("rivals").addEventListener("click", (event) => {
  const path = event.target.closest("a[href]")?.pathname;
  const rival = others.find((entry) => path === `/rounds/${entry.round}/watch`);
  if (!state?.over || rival?.hole !== state.hole) return;
  event.preventDefault();
  notice("watch", gettext("Press “%(button)s” first.", { button: screen.view.slip.actions[0].label }));
});

// A club event has no room. Its board gives the finished holes, and a knockout's state of play.
onBoard((board) => {
  const rows = rowsOf(board);
  const own = rows.find((row) => row.round === round);
  setText(byId("match"), matchLine(board.matches, own?.player.id));
  const match = board.matches?.find(({ players }) => players.some(isSame(own?.player)));
  const live = { score: null, watchable: true };
  const entries = rows
    .filter((row) => row.round && row.round !== round)
    .filter((row) => !match || match.players.some(isSame(row.player)))
    .map((row) => ({ ...row, ...live, hole: Math.min(row.scores.length + 1, HOLES) }));
  showRivals(entries);
  // Strokes do not say who leads on points, after handicaps or in a match.
  lead.hidden = true;
  setOthers(entries);
});

export function seatComputer(entry) {
  computer = [entry];
  showComputer(entry);
  fillSlip();
}

function isSame(player) {
  return ({ id }) => id === player?.id;
}

function setOthers(entries) {
  others = entries;
  fillSlip();
}

function fillSlip() {
  const racing = [...computer, ...others].filter(({ status }) => status === "playing" || status === "F");
  screen.slipAside.hidden = !(state?.over && racing.length);
  if (screen.slipAside.hidden) return;
  const mine = holesOf(state);
  const level = racing
    .map((entry) => ({ ...entry.player, holes: holesOf(entry) }))
    .filter(({ holes }) => holes.length >= mine.length);
  const onThisHole = ({ holes }) => holes[mine.length - 1];
  const best = [...level].sort((a, b) => onThisHole(a) - onThisHole(b)).slice(0, MOST_ON_THE_SLIP);
  scored.replaceChildren(
    ...best.map((rival) => el("li", {}, badge(rival.id), el("bdi", {}, rival.name), mark(onThisHole(rival)))),
  );
  setText(lead, describeLead(mine, level));
  if (bar) bar.hidden = !others.some(({ present }) => present);
}

const watchable = byId("watchable");
watchable?.addEventListener("change", async () => {
  const { checked, dataset } = watchable;
  const saved = await fetch(dataset.url, {
    method: "POST",
    headers: { "X-CSRFToken": dataset.token },
    body: new URLSearchParams({ watchable: checked ? "on" : "off", "drawn-for": byId("rivals").dataset.viewer }),
  }).then(({ status }) => status === 204, () => false);
  if (!saved) watchable.checked = !checked;
  byId("watchable-unsaved").hidden = saved;
});
