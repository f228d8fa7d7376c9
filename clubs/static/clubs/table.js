// A board that the server draws: its feed says only that it has changed.

import { pageData } from "../common/dom.js";
import { follow, refresh } from "../courses/follow.js";

const DELAY_A_ROW_MS = 60;

let heard = null;

follow(pageData("table-feed"), (message) => {
  if (heard && heard.terms !== message.terms) return location.reload();
  const rows = document.querySelectorAll("#table :is(tr, .match > *)").length;
  // At the first message too, since the page was drawn some time before it.
  if (heard?.rows !== message.rows) refresh({ delay: rows * DELAY_A_ROW_MS });
  heard = message;
});
