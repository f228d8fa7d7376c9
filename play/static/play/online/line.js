// The round's socket. The page runs this before the table's modules have come, so that on a slow
// line the handshake is over by then.

import { pageData } from "../../common/dom.js";
import { Courier } from "./courier.js";
import { Outbox } from "./outbox.js";

const unheard = [];
let tell = (word) => unheard.push(word);

export const config = pageData();
export const outbox = new Outbox(config);
export const courier = new Courier(config.socket, outbox, {
  state: (state, news) => tell((on) => on.state(state, news)),
  status: (name) => tell((on) => on.status(name)),
});

/** Pass what the courier has said so far, and all that it says from now, to its `on` handlers. */
export function listen(on) {
  tell = (word) => word(on);
  unheard.splice(0).forEach(tell);
}
