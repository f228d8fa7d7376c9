// A live board, which is how a table hears that a club event has changed, or of a rematch.

import { LiveSocket } from "../../common/socket.js";

const REFUSED = [4401, 4404];
const listeners = [];
let latest = null;

export const rowsOf = (board) => [...board.rows, ...board.others];

export function onBoard(listener) {
  listeners.push(listener);
  if (latest) listener(latest);
}

/** Follow the board at `path`. `onRefused()` is called if the player may no longer see it. */
export function followFeed(path, onRefused) {
  new LiveSocket(path, {
    onMessage(board) {
      latest = board;
      for (const listener of listeners) listener(board);
    },
    onClose(code) {
      if (REFUSED.includes(code)) onRefused();
      return !REFUSED.includes(code);
    },
  });
}
