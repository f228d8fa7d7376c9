// Before a start together: who has arrived, then the countdown, then off to the table.

import { el, setText } from "../common/dom.js";
import { gettext, ngettext } from "../common/i18n.js";
import { reactionBar } from "./reactions.js";
import { enterRoom } from "./room.js";

const byId = (id) => document.getElementById(id);
const lobby = byId("lobby");
// A phone's own clock may be minutes out.
const skew = Date.parse(lobby.dataset.now) - Date.now();
let counting = false;

const { react } = enterRoom(lobby, ({ players, opens }) => {
  const here = players.filter(({ present }) => present);
  const count = ngettext("%(count)s player is here", "%(count)s players are here", here.length);
  setText(byId("lobby-title"), here.length ? count : gettext("Nobody is here yet"));
  byId("arrivals").replaceChildren(...here.map(({ player }) => el("li", {}, el("bdi", {}, player.name))));
  if (opens && !counting) countDown(Date.parse(opens));
});
if (lobby.dataset.viewer) byId("arrivals").after(reactionBar(react));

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
