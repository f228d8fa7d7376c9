// Someone who has said that they are here goes to the table as soon as they may.

import { follow } from "../courses/follow.js";

const { feed, opens, arrived, asked } = document.getElementById("tee").dataset;
let heard = null;
let leaving = false;

async function stillAsking() {
  const response = await fetch(location.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return response.status >= 500 || page.querySelector("#tee[data-asked]") !== null;
}

// So that it survives a reload.
if (arrived !== undefined || asked !== undefined) history.replaceState(history.state, "", "?go=1");

follow(feed, async (message) => {
  const doorMoved = message.door !== heard;
  heard = message.door;
  if (leaving) return;
  if (message.state === "live" && arrived !== undefined) {
    leaving = true;
    // A countdown that runs out reloads its page, which would cancel the form.
    document.querySelector("[data-countdown]")?.removeAttribute("data-countdown");
    document.getElementById("play").submit();
  } else if (message.opens !== opens || ["final", "cancelled"].includes(message.state)) {
    location.reload();
  } else if (asked !== undefined && doorMoved && !(await stillAsking().catch(() => true))) {
    location.reload();
  }
});
