// Before a start together: who has arrived, then the countdown, then off to the table.

import { el, setText } from "../common/dom.js";
import { gettext, ngettext } from "../common/i18n.js";
import { badge } from "../common/people.js";
import { reactionBar } from "./reactions.js";
import { enterRoom } from "./room.js";

const COUNTDOWN_MS = 5000;
const byId = (id) => document.getElementById(id);
const lobby = byId("lobby");
// A phone's own clock may be minutes out, and this script may have come long after its page.
const pageAge = performance.now() - (performance.getEntriesByType("navigation")[0]?.responseStart ?? 0);
const skew = Date.parse(lobby.dataset.now) + pageAge - Date.now();
let counting = false;

const { react } = enterRoom(lobby, showRoom, (forGood) => {
  setText(byId("lobby-title"), forGood ? gettext("No longer updating: reload the page") : gettext("Reconnecting…"));
});
if (lobby.dataset.viewer) byId("arrivals").after(reactionBar(react));

function showRoom({ players, opens }) {
  const here = players.filter(({ present }) => present);
  const count = ngettext("%(count)s player is here", "%(count)s players are here", here.length);
  setText(byId("lobby-title"), here.length ? count : gettext("Nobody is here yet"));
  byId("arrivals").replaceChildren(...here.map(({ player }) => el("li", {}, badge(player.id), el("bdi", {}, player.name))));
  if (opens && !counting) countDown(Math.min(Date.parse(opens), Date.now() + skew + COUNTDOWN_MS));
}

function countDown(opens) {
  counting = true;
  byId("lobby-waiting").hidden = true;
  byId("lobby-countdown").hidden = false;
  const left = opens - Date.now() - skew;
  if (left <= 0) return teeOff();
  setText(byId("lobby-seconds"), Math.ceil(left / 1000));
  setTimeout(() => countDown(opens), left % 1000 || 1000);
}

function teeOff() {
  if (byId("tee-off")) byId("tee-off").submit();
  else setText(byId("lobby-countdown"), gettext("Play has started. Give your name to join in."));
}

// Back from the table, this page would still be counting.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
