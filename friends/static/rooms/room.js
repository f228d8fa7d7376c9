// A course's room, as the element with `data-room` names it: who is there, and their reactions.

import { LiveSocket } from "../common/socket.js";
import { showReaction } from "./reactions.js";

const REFUSED = [4401, 4404, 4429];

/** Tells the second Sam from the first. */
function labelled(entry) {
  const { name, namesake } = entry.player;
  return namesake ? { ...entry, player: { ...entry.player, name: `${name} (${namesake})` } } : entry;
}

/** Calls `onRoom(room)` as it changes. Out of reach, nobody is present and `onLost(forGood)` follows. */
export function enterRoom(node, onRoom, onLost = () => {}) {
  let room = null;
  const socket = new LiveSocket(node.dataset.room, {
    onMessage(message) {
      if (message.type === "room") onRoom((room = { ...message, players: message.players.map(labelled) }));
      if (message.type === "reaction") showReaction(labelled(message));
    },
    onClose(code) {
      const absent = (entry) => ({ ...entry, present: false });
      if (room) onRoom({ ...room, players: room.players.map(absent) });
      onLost(REFUSED.includes(code));
      return !REFUSED.includes(code);
    },
  });
  // A page kept for the Back button is not a player who is here.
  addEventListener("pagehide", () => socket.close());
  addEventListener("pageshow", ({ persisted }) => persisted && socket.reconnect());
  // Nor may it be in the room, or react, as the next player on this device.
  addEventListener("player-changed", ({ detail }) => {
    if (detail.back) socket.reconnect();
    else if (node.dataset.viewer) socket.close();
  });
  return { react: (react) => socket.send({ react }) };
}

export const othersIn = (room, node) =>
  room.players.filter(({ player }) => `${player.id}` !== node.dataset.viewer);
