// The computer at the table. The server gives each of its holes only once the player is done there.

import { pageData } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { COMPUTER } from "../common/people.js";
import { onRender } from "../play/online.js";
import { seatComputer } from "../rooms/table.js";

const ASK_AGAIN_MS = 200;
const { round } = pageData();
const config = pageData("computer-config");
let { card } = config;
let state = null;
let asking = false;

/** Its scores that the player may see now: an undo can take back the end of a hand. */
function known() {
  const all = card.score === null ? card.scores : [...card.scores, card.score];
  return all.slice(0, wanted());
}

const wanted = () => (state.over ? state.hole : state.scores.length);

function draw() {
  const watchable = Math.min(card.lines.length, state.scores.length);
  seatComputer({
    player: { id: COMPUTER, name: config.label },
    status: "playing",
    scores: known(),
    shortName: config.name,
    caption: watchable ? gettext("Computer · watch hole %(hole)s", { hole: watchable }) : gettext("Computer"),
    href: watchable ? `/rounds/${round}/holes/${watchable}/rival` : null,
  });
}

async function catchUp() {
  if (asking) return;
  asking = true;
  let wait = ASK_AGAIN_MS;
  while (known().length < wanted() || card.lines.length < state.scores.length) {
    const answer = await fetch(config.api).catch(() => null);
    if (answer?.status === 401 || answer?.status === 404) return;
    if (answer?.ok) card = await answer.json().catch(() => card);
    draw();
    // The first try can overtake the move that it follows.
    await new Promise((resolve) => setTimeout(resolve, wait));
    wait = Math.min(1.5 * wait, 10_000);
  }
  asking = false;
}

onRender((shown) => {
  state = shown;
  draw();
  catchUp();
});
