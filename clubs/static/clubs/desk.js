// The organiser's page for the night follows the board and the door.

import { follow, refresh } from "../courses/follow.js";

const { feed, state } = document.getElementById("desk").dataset;
const DELAY_A_ROW_MS = 20;

follow(feed, (message) => {
  if (message.state !== state) return location.reload();
  refresh({ delay: document.querySelectorAll("#people li").length * DELAY_A_ROW_MS });
});
