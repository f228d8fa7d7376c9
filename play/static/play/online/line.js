// The round's socket. The page runs this before the table's modules have come, so that on a slow
// line the handshake is over by then.

import { pageData } from "../../common/dom.js";
import { Courier } from "./courier.js";
import { Outbox } from "./outbox.js";

const unheard = [];
let switched = false;
let tell = (word) => unheard.push(word);

export const config = pageData();
export const outbox = new Outbox(config);
export const courier = new Courier(config.socket, outbox, {
  state: (state, news) => tell((on) => on.state(state, news)),
  status: report,
});

// The server decides whether the round is still this device's. Until it says so, nobody may move.
addEventListener("player-changed", ({ detail }) => {
  switched = !detail.back;
  if (switched) report("signed-out");
  courier.refresh();
});

function report(status) {
  if (status === "live") switched = false;
  const name = switched ? "signed-out" : status;
  tell((on) => on.status(name));
  if (name === "signed-out" || name === "gone") dispatchEvent(new Event("round-stopped"));
}

/** Pass what the courier has said so far, and all that it says from now, to its `on` handlers. */
export function listen(on) {
  tell = (word) => word(on);
  unheard.splice(0).forEach(tell);
}
